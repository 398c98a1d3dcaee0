"""`explorable serve`, as a process of its own on a free loopback port."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import quote
from urllib.request import urlopen

import pytest
from books import COMMAND, ROOT, Project, move, tree
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")

CODE = 'w = slider(1, 0, 9, step=1, label="w")\nk = 2'
TEXT = "Filler.\n\n" * 60 + 'First <b id="shown">{{ k * w }}</b>.\n\n' + "Filler.\n\n" * 30


@pytest.fixture
def serve():
    """Start previews, with a folder of packages if need be."""
    with ExitStack() as stack:

        def start(project, port=0, packages=ROOT):
            process = subprocess.Popen(
                [*COMMAND, "serve", project.path, "--port", str(port)],
                cwd=ROOT,
                env=os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{packages}"},
                stdout=subprocess.PIPE,
                text=True,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            lines = (re.search(r"http://127.0.0.1:(\d+)/", line) for line in process.stdout)
            url = next(filter(None, lines))
            return SimpleNamespace(project=project, process=process, url=url[0], port=int(url[1]))

        yield start


@pytest.fixture
def preview(tmp_path, serve):
    preview = serve(Project(tmp_path, TEXT, CODE))
    until(lambda: shows(preview, "First"))
    return preview


@pytest.fixture
def tab(browser):
    """A page that may meet a missing address or a stopped server."""
    with browser.new_context() as context:
        yield context.new_page()


def shows(preview, text, path="/01-a.html"):
    return text.encode() in get(preview.port, path)[1]


def news(preview):
    with urlopen(f"{preview.url}.preview/events") as stream:
        return json.loads(next(line for line in stream if line.startswith(b"data:"))[5:])


def at_rest(count):
    """Return a count of runs once it has stopped rising."""
    for _ in range(10):
        before = count()
        time.sleep(1.5)
        if count() == before > 0:
            return before
    return pytest.fail("it builds for ever")


def get(port, path, host="localhost"):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers={"Host": host})
    response = connection.getresponse()
    return response.status, response.read()


def test_a_save_reloads_the_page_where_the_reader_was(preview, page):
    page.goto(f"{preview.url}01-a.html")
    move(page, w=4)
    page.wait_for_url("**?w=4")
    scrolled = page.evaluate("scrollY")
    assert scrolled > 500

    preview.project.chapter(code=CODE.replace("k = 2", "k = <b>"))
    expect(page.locator("#site-faults")).to_contain_text("content/01-a.py:3: SyntaxError")
    expect(page.locator("#site-faults")).to_contain_text("k = <b>")
    expect(page.locator("#shown")).to_have_text("8")

    preview.project.chapter(code=CODE.replace("k = 2", "k = 3"))
    expect(page.locator("#shown")).to_have_text("12")
    expect(page.locator("#site-faults")).to_have_count(0)
    page.wait_for_function(f"Math.abs(scrollY - {scrolled}) < 3")


def test_the_published_folder_is_left_alone(preview):
    assert not preview.project.site.exists()
    preview.project.build()
    published = tree(preview.project.site)
    preview.project.chapter("Second.")
    until(lambda: shows(preview, "Second."))
    assert tree(preview.project.site) == published


def test_a_save_keeps_what_is_unfolded_and_what_plays(preview, page):
    folds = "<details><summary>Answer</summary>One.</details>\n\n<details><summary>Answer</summary>Two.</details>"
    code = 'w = slider(0, 0, 1000, step=1, label="w", play=True)'
    preview.project.chapter(f"{{{{ w }}}} First draft.\n\n{folds}", code)
    until(lambda: shows(preview, "First draft") and shows(preview, "data-play"))
    page.clock.install()
    page.goto(f"{preview.url}01-a.html")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.locator("main summary").last.click()
    page.locator("[data-play]").click()
    page.clock.run_for(1000)
    reached = page.locator("[name=w]").input_value()
    assert int(reached) > 100

    preview.project.chapter(f"{{{{ w }}}} Second draft.\n\n{folds.replace('Two', '2')}")
    expect(page.locator("main")).to_contain_text("Second draft")
    expect(page.locator("main details[open]")).to_have_text("Answer2.")
    expect(page.locator("[name=w]")).to_have_value(reached)
    page.clock.run_for(1000)
    assert int(page.locator("[name=w]").input_value()) > int(reached)

    preview.project.chapter(
        "{{ w }} Third.\n\n<details><summary>Answer</summary>New.</details>\n\n"
        + folds.replace("Two", "2")
    )
    expect(page.locator("main")).to_contain_text("Third")
    expect(page.locator("main details[open]")).to_have_text("Answer2.")


def test_the_page_follows_its_chapter_to_a_new_name(preview, page):
    page.goto(f"{preview.url}01-a.html")
    move(page, w=4)
    page.wait_for_url("**?w=4")
    scrolled, content = page.evaluate("scrollY"), preview.project.path / "content"
    for old, new in [("01-a", "03-é b"), ("03-é b", "01-a")]:
        preview.project.chapter("Something else entirely, in other words.", name=f"02-{new}")
        for suffix in (".md", ".py"):
            (content / f"{old}{suffix}").rename(content / f"{new}{suffix}")
        page.wait_for_url(f"**/{quote(new)}.html?w=4")
        expect(page.locator("#shown")).to_have_text("8")
        page.wait_for_function(f"Math.abs(scrollY - {scrolled}) < 3")
    page.close()
    (content / "01-a.py").unlink()
    (content / "01-a.md").unlink()
    until(lambda: get(preview.port, "/01-a.html")[0] == 404)


@pytest.mark.parametrize(
    ("code", "name", "broken", "mended"),
    [
        ("k = int(open('../k.txt').read())", "k.txt", "many", "41"),
        ("k = int(open('../k.txt').read())", "k.txt", None, "41"),
        (
            "import sys; sys.path.append('../lib'); from mine import k",
            "lib/mine.py",
            "k = = 1",
            "k = 41",
        ),
        (
            "import sys; sys.path.append('../lib'); from mine import k",
            "lib/mine.py",
            None,
            "k = 41",
        ),
        ("from package import k", "site-packages/package.py", None, "k = 41"),
    ],
)
def test_mending_what_lies_outside_content_rebuilds(tmp_path, serve, code, name, broken, mended):
    project, file = Project(tmp_path, "{{ k + 1000 }}", code), tmp_path / name
    file.parent.mkdir(exist_ok=True)
    if broken:
        file.write_text(broken)
    preview = serve(project, packages=tmp_path / "site-packages")
    until(lambda: news(preview)["faults"])
    file.write_text(mended)
    until(lambda: shows(preview, "1,041") or shows(preview, "1041"))
    assert not news(preview)["faults"]


def test_an_upgraded_package_is_announced(tmp_path, serve):
    (record := tmp_path / "site-packages/thing-1.dist-info").mkdir(parents=True)
    preview = serve(Project(tmp_path, "First."), packages=record.parent)
    record.rename(record.with_name("thing-2.dist-info"))
    until(lambda: "Start the preview again" in news(preview)["note"])


COUNT_RUNS = "import os, subprocess, sys, time; os.mkdir(f'../runs/{time.time_ns()}')\n"


@pytest.mark.parametrize(
    ("writing", "most"),
    [
        ("np.savetxt('out.csv', [time.time_ns()])", 1),
        ("print(1, file=open('log.txt', 'a'), flush=True)", 2),
        ("print('x = 1', file=open('made.py', 'w'), flush=True); time.sleep(0.4)", 2),
        ("print(time.time(), file=open('plot.html', 'w'), flush=True); time.sleep(0.4)", 1),
        ("print(time.time(), file=open('made.md', 'w'), flush=True); time.sleep(0.4)", 2),
        ("subprocess.run(['touch', f'{time.time_ns()}.txt'])", 2),
    ],
)
def test_code_that_writes_into_content_does_not_build_for_ever(tmp_path, serve, writing, most):
    (runs := tmp_path / "runs").mkdir()
    preview = serve(Project(tmp_path, "{{ nothing }}", COUNT_RUNS + writing))
    assert at_rest(lambda: len(list(runs.iterdir()))) <= most
    assert "NameError" in news(preview)["faults"]
    preview.project.chapter("Mended.")
    until(lambda: shows(preview, "Mended."))


@pytest.mark.parametrize("where", ["content/k.txt", "k.txt"])
def test_data_that_is_saved_during_a_build_is_not_missed(tmp_path, serve, where):
    project = Project(tmp_path, "Nothing yet.")
    (tmp_path / where).write_text("old")
    preview = serve(project)
    wait = f"import os, time\nk = open('../{where}').read(); os.makedirs(f'../{{k}}', exist_ok=True)\nwhile k == 'old' and os.system('test -e ../go'): time.sleep(0.05)"
    project.chapter("It is {{ k }}.", wait)
    until((tmp_path / "old").exists)
    (tmp_path / where).write_text("new")
    (tmp_path / "go").touch()
    until(lambda: shows(preview, "It is new."))


def test_two_previews_stay_current_and_do_not_set_each_other_off(tmp_path, serve, page):
    (runs := tmp_path / "runs").mkdir()
    project = Project(tmp_path, "First.")
    project.build()
    previews = serve(project), serve(project)
    page.goto(f"{previews[1].url}01-a.html")
    shutil.rmtree(project.site)
    assert all(shows(preview, "First.") for preview in previews)
    for word in ("Second.", "Third."):
        project.chapter(word)
        expect(page.locator("main")).to_contain_text(word)
        until(lambda: shows(previews[0], word))  # noqa: B023
    project.chapter("{{ nothing }}", COUNT_RUNS + "np.savetxt('out.csv', [time.time_ns()])")
    at_rest(lambda: len(list(runs.iterdir())))
    assert all("NameError" in news(preview)["faults"] for preview in previews)


def test_content_may_be_replaced_as_a_whole(preview):
    content = preview.project.path / "content"
    content.rename(content.with_name("aside"))
    until(lambda: "no such folder" in news(preview)["faults"])
    for word in ("Restored.", "Edited."):
        Project(preview.project.path, word)
        until(lambda: shows(preview, word))  # noqa: B023


def test_the_page_says_that_the_preview_has_stopped_and_recovers(preview, serve, tab):
    tab.goto(f"{preview.url}01-a.html")
    preview.process.terminate()
    expect(tab.locator("#site-preview-note")).to_contain_text("has stopped")
    preview.process.wait()
    preview.project.chapter("Meanwhile.")
    serve(preview.project, port=preview.port)
    expect(tab.locator("main")).to_contain_text("Meanwhile.")
    expect(tab.locator("#site-preview-note")).to_have_count(0)


def test_a_first_build_that_hangs_is_served_and_can_be_mended(tmp_path, serve, tab):
    preview = serve(Project(tmp_path, "{{ k }} it is.", "while True: pass"))
    tab.goto(f"{preview.url}01-a.html")
    expect(tab.locator("#site-preview-note")).to_contain_text("Still building")
    preview.project.chapter(code="k = 7")
    expect(tab.locator("main")).to_contain_text("7 it is.")


@pytest.mark.parametrize("name", ["k.py", "k.txt"])
def test_mending_a_file_elsewhere_ends_the_run_that_hangs_on_it(tmp_path, serve, name):
    (file := tmp_path / name).write_text("k = 'first'")
    preview = serve(Project(tmp_path, "It is {{ k }}.", f"exec(open('../{name}').read())"))
    until(lambda: shows(preview, "It is first."))
    file.write_text("while True: pass")
    until(lambda: "Still building" in news(preview)["note"])
    file.write_text("k = 'mended'")
    until(lambda: shows(preview, "It is mended."))


def test_mending_an_endless_loop_does_not_wait_for_its_timeout(preview, page):
    page.goto(f"{preview.url}01-a.html")
    started = preview.project.path / "started"
    preview.project.chapter(code="open('../started', 'w').close()\nwhile True: pass")
    until(started.exists)
    expect(page.locator("#site-preview-note")).to_contain_text("Still building")
    preview.project.chapter(code=CODE.replace("k = 2", "k = 7"))
    expect(page.locator("#shown")).to_have_text("7")
    expect(page.locator("#site-preview-note")).to_have_count(0)


def test_each_save_ends_a_run_that_hangs_until_one_mends_it(preview):
    for attempt in range(3):
        preview.project.chapter(code=f"open('../try{attempt}', 'w').close()\nwhile True: pass")
        until((preview.project.path / f"try{attempt}").exists)
    preview.project.chapter("It is {{ k }}.", "k = 'mended'")
    until(lambda: shows(preview, "It is mended."))
    assert news(preview)["note"] == ""


def test_a_swap_file_builds_nothing_and_a_rename_builds_once(preview):
    content = preview.project.path / "content"
    (content / ".01-a.md.swp").write_text("swap")
    time.sleep(0.3)
    (content / "01-a.md.tmp").write_text("# Renamed\n")
    (content / "01-a.md.tmp").replace(content / "01-a.md")
    until(lambda: b"Renamed" in get(preview.port, "/01-a.html")[1])
    time.sleep(0.3)
    preview.process.terminate()
    assert len(preview.process.stdout.readlines()) == 1


def test_only_the_site_is_served(preview):
    preview.project.build()
    (preview.project.site / "link.md").symlink_to(preview.project.path / "content/01-a.md")
    assert get(preview.port, "/")[0] == 200
    for path in (
        "/../content/01-a.md",
        "/%2e%2e/content/01-a.md",
        "/link.md",
        "/.explorable",
        "/assets/",
        "/%00",
    ):
        assert get(preview.port, path)[0] == 404
    assert get(preview.port, "/", host="another.example")[0] == 403


def test_ctrl_c_leaves_no_process_behind(preview):
    record = preview.project.path / "pids"
    preview.project.chapter(
        code="import os; open('../pids', 'w').write(f'{os.getpid()} {os.getppid()}')\nwhile True: pass"
    )
    until(lambda: record.exists() and record.read_text())
    os.killpg(preview.process.pid, signal.SIGINT)
    assert preview.process.wait(10) == 130

    def gone():
        states = subprocess.run(
            ["ps", "-o", "stat=", "-p", record.read_text()], capture_output=True, text=True
        )
        return all(state.startswith("Z") for state in states.stdout.split())

    until(gone)


def test_a_busy_port_gets_a_clear_message(tmp_path):
    Project(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run(
            [*COMMAND, "serve", tmp_path, "--port", port], cwd=ROOT, capture_output=True, text=True
        )
    assert result.returncode == 1
    assert result.stderr.startswith(f"port {port}: ")
    assert "--port" in result.stderr


def until(condition):
    for _ in range(400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")
