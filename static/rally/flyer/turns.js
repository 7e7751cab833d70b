// On the big screen the sponsors take turns in one row, so that many of them don't squeeze the show.

const AT_MOST = 4;
const sponsors = [...document.querySelectorAll(".sponsors li")];
const turns = Math.ceil(sponsors.length / AT_MOST);
let turn = 0;

function showNext() {
  sponsors.forEach((sponsor, index) => (sponsor.hidden = index % turns !== turn % turns));
  turn += 1;
}

showNext();
setInterval(showNext, 8000);
