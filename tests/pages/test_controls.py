from streamlit.testing.v1 import AppTest


def _page():
    import streamlit as st

    from lrcore.ui.controls import stored_control

    def store(value):
        st.session_state["writes"] = [*st.session_state["writes"], value]
        if value != "refused":
            st.session_state["stored"] = value

    def label(option):
        return option + st.session_state["suffix"]

    options = ("a", "b", "c", "refused")
    stored_control(
        st.selectbox, "x", st.session_state["stored"], "x", store, options=options, format_func=label
    )


def opened():
    app = AppTest.from_function(_page, default_timeout=60)
    for key, value in {"lang": "en", "stored": "a", "writes": [], "suffix": ""}.items():
        app.session_state[key] = value
    return app.run()


def test_a_request_that_left_before_a_change_arrived_does_not_undo_it():
    app = opened()
    late = app._tree.get_widget_states()
    app.session_state["stored"] = "b"
    app.run()._run(late)
    assert (app.session_state["writes"], app.selectbox[0].value) == ([], "b")
    app.selectbox[0].set_value("a").run()
    assert app.session_state["writes"] == ["a"]


def test_new_labels_are_not_taken_for_a_choice():
    app = opened()
    late = app._tree.get_widget_states()
    app.session_state["suffix"] = " (hidden)"
    app._run(late)._run(late)
    assert (app.session_state["writes"], app.selectbox[0].value) == ([], "a")


def test_a_refused_change_does_not_linger_and_an_accepted_one_keeps_its_widget():
    app = opened()
    first = app.selectbox[0].id
    assert app.selectbox[0].set_value("c").run().selectbox[0].id == first
    assert app.selectbox[0].set_value("refused").run().selectbox[0].value == "c"
