from streamlit.testing.v1 import AppTest

from tests.tables.builders import HEADER, ROWS, delimited


def page():
    import streamlit as st

    from lrcore.i18n import Translator
    from lrcore.tables.profile import Profile
    from lrcore.tables.read.reading import read_table
    from lrcore.ui.reading import overrule_controls, reading_controls
    from lrcore.ui.upload import receive, submit

    t, state = Translator("en"), st.session_state
    if opened := receive(t, "test", lambda *given: (*given, read_table(*given))):
        state.update(opened=opened, rules={}, readings=state.get("readings", 0) + 1)
    if "opened" in state:
        sources, options, table = state.opened
        reading_controls(table.layout, options, t, "test", lambda other: submit("test", sources, other))
        state.columns = Profile(table, state.rules)
        overrule_controls(state.columns, t, "test", lambda rules: state.update(rules=rules))
        st.text(f"{table.name} {len(table.frame)}")


def uploaded(name, content):
    app = AppTest.from_function(page, default_timeout=60).run()
    return app.file_uploader[0].upload(name, content).run()


def test_an_upload_arrives_once_and_its_guesses_can_be_changed():
    app = uploaded("good.csv", delimited([HEADER, *ROWS], encoding="gbk"))
    assert (app.text[0].value, app.selectbox[0].value) == ("good.csv 25", "gb18030")
    app.number_input[0].set_value(0).run().run()
    assert (app.text[0].value, app.session_state.readings) == ("good.csv 26", 2)


def test_an_overrule_that_fails_leaves_the_table_and_can_be_cancelled():
    app = uploaded("good.csv", delimited([HEADER, *ROWS], encoding="gbk"))
    app.selectbox[0].set_value("utf-8").run().run()
    assert (app.text[0].value, len(app.error)) == ("good.csv 25", 1)
    app.button(key="test-cancel").click().run()
    assert (app.text[0].value, len(app.error)) == ("good.csv 25", 0)


def test_a_file_that_cannot_be_decoded_can_be_given_its_encoding():
    app = uploaded("prices.csv", "id,余额\n1,120".encode("gbk"))
    next(button for button in app.button if button.label == "余额").click().run()
    assert (app.text[0].value, len(app.warning)) == ("prices.csv 1", 0)


def test_a_gap_code_can_be_made_a_value_again():
    app = uploaded("survey.csv", delimited([["id", "score"], *enumerate([1, 2, 3, 4, 5, 99, 99])]))
    assert app.multiselect[0].value == ["99"]
    app.multiselect[0].set_value([]).run()
    assert app.session_state.columns["score"].numbers[-1] == 99
    app.selectbox[-1].set_value("categories").run()
    assert app.session_state.columns["score"].numbers is None


def downloads():
    import pandas as pd
    import streamlit as st

    from lrcore.ui.downloads import download_table

    built = st.session_state.setdefault("built", [])

    def build(progress):
        built.append(1)
        return {"s": pd.DataFrame({"n": [1]})}

    download_table("Excel", "a.xlsx", build, "table", inputs=st.session_state.get("revision"), large=True)


def test_a_large_download_is_prepared_on_a_click_and_kept_until_its_inputs_change(monkeypatch):
    monkeypatch.setattr("lrcore.ui.jobs.browser_id", lambda: "one browser")
    app = AppTest.from_function(downloads, default_timeout=60).run()
    assert (app.session_state.built, len(app.download_button)) == ([], 0)
    app.button[0].click().run().run()
    assert (app.session_state.built, len(app.download_button)) == ([1], 1)
    app.session_state.revision = 2
    app.run()
    assert (app.session_state.built, len(app.download_button)) == ([1], 0)
