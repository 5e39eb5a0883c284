from streamlit.testing.v1 import AppTest

from tests.files.builders import HEADER, ROWS, delimited


def uploader():
    import streamlit as st

    from lrcore.i18n import Translator
    from lrcore.ui.upload import reading_controls, upload_table

    table = upload_table(Translator("en"), "test")
    reading_controls(Translator("en"), "test")
    st.text(table and f"{table.name} {len(table.frame)}")


def test_the_table_outlives_a_failed_upload_and_a_wrong_encoding():
    app = AppTest.from_function(uploader, default_timeout=60).run()
    app.file_uploader[0].upload("good.csv", delimited([HEADER, *ROWS], encoding="gbk")).run()
    app.file_uploader[0].upload("bad.pdf", b"%PDF-1.7").run()
    assert (app.text[0].value, len(app.error)) == ("good.csv 25", 1)
    app.selectbox[0].set_value("utf-8").run()
    assert (app.text[0].value, len(app.error), app.selectbox[0].value) == ("good.csv 25", 1, "gb18030")
    app.number_input[0].set_value(0).run()
    assert (app.text[0].value, len(app.error)) == ("good.csv 26", 0)


def test_a_file_that_cannot_be_decoded_can_be_given_its_encoding():
    app = AppTest.from_function(uploader, default_timeout=60).run()
    app.file_uploader[0].upload("prices.csv", "item,price\ncafé,£5".encode("cp1252")).run()
    assert len(app.error) == 1
    app.selectbox[0].set_value("cp1252").run()
    assert (app.text[0].value, len(app.error)) == ("prices.csv 1", 0)
