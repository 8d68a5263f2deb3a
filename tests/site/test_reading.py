"""The site as a reader meets it: on a phone, by keyboard, through search, and with no scripts."""

from playwright.sync_api import expect

LESSON = "docs/walkthroughs/04_hierarchy.html"
PHONE = {"width": 360, "height": 740}


def test_every_page_loads_cleanly_and_fits_a_phone(visit, site):
    """One page of source stands for the rest."""
    paths = [path.relative_to(site).as_posix() for path in sorted(site.rglob("*.html"))]
    page = visit("source/textabs_ref/literal/caragea.py.html", viewport=PHONE)
    too_wide = []
    for path in [page.url, "source/index.html", *(p for p in paths if not p.startswith("source/"))]:
        page.goto(path)
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            too_wide.append(path)
    assert too_wide == []


def test_an_equation_leads_to_its_working_form(visit):
    page = visit("")
    page.locator(".doors a").first.click()
    equation = page.locator("#eq-4-the-cost-of-a-merge")
    formula = equation.locator(".katex-display").first.bounding_box()
    code = equation.locator("pre").first.bounding_box()
    assert formula["x"] + formula["width"] <= code["x"]
    equation.locator(".further").get_by_role("link", name="merge_cost", exact=True).click()
    expect(page.locator("h1")).to_contain_text("features/hierarchy.py")
    expect(page.locator(":target")).to_contain_text("def merge_cost(")
    expect(page.locator(":target")).to_be_in_viewport()


def test_a_slider_moves_by_keyboard_and_by_mouse(visit):
    page = visit(LESSON)
    figure = page.locator("[data-figure='04_five_words']")
    slider, caption = figure.get_by_role("slider"), figure.locator("figcaption:visible")
    expect(caption).to_contain_text("The 5-cut")
    slider.press("ArrowRight")
    expect(caption).to_contain_text("The 4-cut")
    slider.press("End")
    expect(caption).to_contain_text("The 1-cut")
    slider.click()  # in the middle
    expect(caption).to_contain_text("The 3-cut")
    page.keyboard.press("Tab")
    expect(slider).not_to_be_focused()


def test_search_finds_a_lesson_and_a_function(visit):
    page = visit(LESSON)
    for words, found in (
        ("Jensen-Shannon", "The abstraction hierarchy"),
        ("deflated", "zeng.deflated"),
    ):
        page.get_by_role("textbox", name="Search").fill(words)
        page.keyboard.press("Enter")
        expect(page.locator("ul.search")).to_contain_text(found)
    page.get_by_role("link", name="zeng.deflated").click()
    expect(page.locator(":target")).to_contain_text("def deflated(")


def test_a_lesson_reads_without_javascript(visit):
    page = visit(LESSON, java_script_enabled=False, viewport=PHONE)
    expect(page.locator(".katex-display").first).to_be_visible()
    assert "\\mathrm" not in page.locator(".katex-html").first.inner_text()
    expect(page.locator("[data-figure='04_five_words'] figcaption:visible")).to_have_count(5)
    expect(page.get_by_role("slider")).to_have_count(0)
    expect(page.locator("textarea")).to_contain_text("def jensen_shannon")
    expect(page.locator("[name=mark]")).to_be_hidden()
    expect(page.locator(".exercise noscript p")).to_be_visible()
    page.locator(".nav-overlay-icon").click()
    page.locator(".sidebar-tree").get_by_role("link", name="Zeng, Wang and Nie").click()
    expect(page.locator(".pair .katex-display").first).to_be_visible()
