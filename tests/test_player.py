"""The player in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import tilesearch as ts

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
SOLUTION = ts.solve("724506831", "astar")


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def expect_board(player, board):
    """Waits until the tiles, as the browser has laid them out, rest on the board's cells."""
    script = """([player, tiles, columns]) => {
        const tray = player.querySelector("svg svg");
        const [, ...faces] = tray.querySelectorAll("rect");
        const origin = tray.getScreenCTM(), pitch = tray.width.baseVal.value / columns;
        return faces.length === tiles.length - 1 && faces.every((face) => {
            const box = face.getBoundingClientRect();
            const cell = tiles.indexOf(Number(face.parentNode.textContent));
            return Math.abs(box.x - origin.e - pitch * (cell % columns)) < 6
                && Math.abs(box.y - origin.f - pitch * Math.floor(cell / columns)) < 6;
        });
    }"""
    arguments = [player.element_handle(), list(board.tiles), board.shape[1]]
    player.page.wait_for_function(script, arg=arguments, timeout=10_000)


def test_step_seek_and_reach_the_goal(page, tmp_path):
    SOLUTION.save(tmp_path / "player.html")
    page.goto((tmp_path / "player.html").as_uri())
    player = page.locator(".tilesearch-player")
    expect_board(player, SOLUTION.start)
    for label, index in ("Step forward", 1), ("Step forward", 2), ("Step back", 1), ("Last", 26):
        player.get_by_label(label).click()
        expect_board(player, SOLUTION.path[index])
    player.get_by_role("slider").fill("13")
    expect_board(player, SOLUTION.path[13])
    player.focus()
    for key, index in ("ArrowRight", 14), ("Home", 0), ("End", 26), ("ArrowLeft", 25), (" ", 26):
        page.keyboard.press(key)
        expect_board(player, SOLUTION.path[index])
        expect(player).to_contain_text(f"Move {index} of 26")
    assert SOLUTION.path[26] == SOLUTION.goal


def test_players_do_not_disturb_each_other(page):
    other = ts.solve("125340678")
    page.set_content(SOLUTION._repr_html_() + other._repr_html_())
    first, second = page.locator(".tilesearch-player").all()
    second.get_by_label("Play").click()
    expect_board(second, other.goal)
    expect_board(first, SOLUTION.start)
    first.get_by_label("Play").click()
    expect(first).to_contain_text("Move 1 of 26")
    first.get_by_label("Pause").click()
    expect(first.get_by_label("Play")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(2)


def test_the_picture_moves_where_scripts_do_not_run(browser):
    page = browser.new_page(java_script_enabled=False)
    page.set_content(SOLUTION._repr_html_())
    picture, frames = page.locator(".tilesearch-player img"), set()
    for _ in range(100):
        frames.add(page.screenshot(clip=picture.bounding_box()))
        if len(frames) > 3:
            break
    assert len(frames) > 3
