"""`fill` in static/dom.js, by itself: which elements it keeps, and what it changes in them."""

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture
def stage(page):
    """Runs a script that has `h`, `s`, `fill` and an empty `host` on the page."""
    page.goto("/api")
    start = """const { h, s, fill } = await import("/static/dom.js");
        const host = document.body.appendChild(h("div"));"""
    return lambda script: page.evaluate(f"async () => {{ {start} {script} }}")


def test_keyed_children_keep_their_elements_and_the_focus_in_every_order(stage):
    assert stage("""
        const draw = (keys) => fill(host, [...keys].map((key) => h("input", { "data-key": key })));
        const shown = () => [...host.children].map((each) => each.dataset.key).join("");
        draw("abc");
        const b = host.children[1];
        b.focus();
        return ["cba", "bca", "acb", "xbya", "b", "abc"].every((keys) => {
          draw(keys);
          return shown() === keys && document.activeElement === b;
        });""")


def test_a_child_that_comes_and_goes_does_not_pass_its_state_to_its_neighbour(stage):
    assert stage("""
        const draw = (more) => fill(host, more && h("details"), h("details"));
        draw(false);
        host.firstChild.open = true;
        draw(true);
        return [...host.children].map((each) => each.open);""") == [False, True]


def test_an_element_that_stays_has_only_its_latest_handler_attributes_and_style(stage):
    assert stage("""
        const heard = [];
        const draw = (attributes) => fill(host, s("svg", {}, s("circle", attributes)));
        draw({ r: 1, cx: 2, style: { opacity: 0.5 }, onclick: () => heard.push("old") });
        const circle = host.querySelector("circle");
        draw({ r: 3, onclick: () => heard.push("new") });
        circle.dispatchEvent(new Event("click"));
        draw({ r: 3 });
        circle.dispatchEvent(new Event("click"));
        const { isConnected, style, r } = circle;
        return [heard, isConnected, r.baseVal.value, circle.hasAttribute("cx"), style.opacity];
        """) == [["new"], True, 3, False, ""]


def test_a_control_that_was_touched_and_left_shows_what_it_is_given(stage):
    assert stage("""
        const draw = () => fill(host, h("input", { value: "given" }), h("input"),
          h("input", { type: "checkbox", checked: false }),
          h("select", {}, h("option", { selected: true }, "a"), h("option", {}, "b")));
        const [given, free, box, list] = draw().children;
        [given.value, free.value, box.checked, list.value] = ["typed", "typed", true, "b"];
        draw();
        return [given.value, free.value, box.checked, list.value];
        """) == ["given", "typed", False, "a"]
