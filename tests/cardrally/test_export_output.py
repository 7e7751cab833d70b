def test_output_writes_in_utf_8_what_would_be_printed(install, tmp_path):
    install.demo(players=1)
    install.sql("UPDATE rally_player SET name = 'Hélène Łuk'")
    file = tmp_path / "sheet.csv"
    assert install.run("export", "demo", "--output", file) == ""
    assert file.read_text("utf-8") == install.run("export", "demo") and "Hélène Łuk" in file.read_text(
        "utf-8"
    )

    for arguments, refusal in [(("none", file), "no rally"), (("demo", tmp_path), "Can't write")]:
        done = install.attempt("export", arguments[0], "--output", arguments[1])
        assert done.returncode == 2 and refusal in done.stderr
    assert "Hélène" in file.read_text("utf-8")
