from driver import lit

URL = "https://shop.example/?q=caf%25C3%25A9&mail=pat+news@example.org"


def test_findings_are_listed_counted_and_underlined(app):
    app.paste(URL)
    assert [row.title.text() for row in app.tab.findings.rows] == [
        "q is encoded twice",
        "The + in mail will become a space",
    ]
    assert "1 error · 1 warning" in app.tab.input.status.text()
    underlined = app.editor.decorate(app.tab.session.analysis.input.whole)
    assert [each.span.of(URL) for each in underlined] == ["caf%25C3%25A9", "+"]


def test_a_fix_has_a_preview_and_one_undo(app):
    app.paste(URL)
    assert "q=caf%C3%A9&" in app.tab.findings.rows[0].preview.text()
    app.click("Remove one layer")
    assert app.editor.text == URL.replace("%25", "%")
    app.click("Undo")
    assert app.editor.text == URL
    app.click("Write %2B")
    app.press("Ctrl+Z")
    assert app.editor.text == URL


def test_clicking_a_finding_selects_its_span(app):
    app.paste(URL)
    app.click(app.tab.findings.rows[0].sign)
    assert lit(app.editor) == "caf%25C3%25A9"
    assert lit(app.tab.stack.rows[-1].view) == "café"


def test_a_fix_stays_inside_the_quotes_of_a_command(app):
    app.paste("curl 'https://a.example/?off=5%' -v")
    app.click("Write %25")
    assert app.editor.text == "curl 'https://a.example/?off=5%25' -v"
    assert "Nothing wrong in the URL" in app.words()


def test_unwrapping_is_shown_and_can_be_switched_off(app):
    app.paste("<https://a.example/caf%C3%A9>")
    assert "Taken out of quotes or brackets" in app.words()
    assert app.layers[-1] == "https://a.example/café"
    assert app.tab.input.status.text().startswith("29 characters")
    app.click("Don't unwrap")
    assert app.layers[-1] == "<https://a.example/café>"


def test_the_stack_and_the_bytes_follow_the_charset(app):
    app.paste("%83J%83%81%83%89")
    app.click("Read as Shift_JIS")
    assert app.layers[-1] == "カメラ"
    app.click("Hex dump")
    assert app.tab.bytes.dump.rows()[0][1] == "83 4A 83 81 83 89"
    app.choose_from(app.tab.stack.charset, "UTF-8")
    assert app.layers == ["%83J%83%81%83%89"]


def test_an_edit_is_written_in_the_chosen_charset(app):
    app.paste("https://a.example/?q=a%A0b")
    app.choose_from(app.tab.stack.charset, "windows-1252")
    app.click("Use plain spaces")
    assert app.editor.text == "https://a.example/?q=a%20b"


def test_every_finding_can_be_fixed_by_keyboard(app):
    app.paste(URL)
    app.press("F8", "Return", "Return")
    assert app.editor.text == "https://shop.example/?q=caf%C3%A9&mail=pat%2Bnews@example.org"


def test_correct_nesting_is_not_called_double_encoding(app):
    app.paste("https://id.example/?next=https%3A%2F%2Fdocs.example%2Fa%2520b")
    assert [row.verdict.text() for row in app.tab.stack.rows[:2]] == [
        "nested values",
        "inner escapes",
    ]


def test_raw_bytes_are_judged_like_their_escapes(app):
    app.paste("https://a.example/?x=caf\udce9")
    assert app.buttons("Read as windows-1252")
    app.click("Write as UTF-8")
    assert app.editor.text == "https://a.example/?x=caf%C3%A9"


def test_a_fix_that_quotes_a_long_name_leaves_room_for_the_finding(app):
    name = "region_of_the_main_warehouse_and_showroom"
    app.paste(f"https://a.example/?a=1{name.replace('reg', '®')}=eu")
    row = app.tab.findings.rows[0]
    assert row.fix.text().startswith("Restore &&region")
    assert row.fix.width() < app.tab.findings.width() * 0.6
    app.click(row.fix)
    assert app.editor.text == f"https://a.example/?a=1&{name}=eu"


def test_a_fix_and_its_preview_follow_typing_that_leaves_the_words_alone(app):
    app.paste("https://a.example/?q=a%2520b&n=1")
    app.press("End")
    app.type("23")
    assert "q=a%20b&n=123" in app.tab.findings.rows[0].preview.text()
    app.click("Remove one layer")
    assert app.editor.text == "https://a.example/?q=a%20b&n=123"


def test_the_panes_height_does_not_depend_on_what_it_listed_before(app):
    def height_after(*texts):
        for text in texts:
            app.press("Ctrl+A")
            app.paste(text)
            for _ in range(4):  # A new finding resizes one pane after another.
                app.settle()
        return app.tab.findings.height()

    app.window.resize(1024, 640)
    text = "https://a.example/%zz?a=%E9&z="
    other = "https://a.example/?redirect_uri=https://x.example/cb?a=1&b=%E9&z="
    assert height_after(other, text) == height_after(text + "a", "plain", text)
