// A browser sees no change when the file that a chooser holds is chosen again, though it has been mended since.
// So the chooser holds a copy, which also stays as it was previewed.

const LARGEST_READ = 20 * 1024 * 1024; // past every limit, so the server will refuse it anyway

addEventListener("change", async ({ target: chooser }) => {
  const chosen = chooser.files?.[0];
  if (!chosen) return;
  const content = chosen.size > LARGEST_READ ? chosen : await chosen.arrayBuffer();
  const copy = new DataTransfer();
  copy.items.add(new File([content], chosen.name, { type: chosen.type }));
  if (chooser.files[0] === chosen) chooser.files = copy.files;
});
