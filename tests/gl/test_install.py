"""What meson install and the .deb give, used from outside the checkout. It needs Meson's build."""

import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from screens import Window, check_glfw_worker, quit_and_list_routes, running, wait_for

cv2 = pytest.importorskip("cv2")
PICTURE = np.random.default_rng(7).integers(0, 256, (120, 200, 3), np.uint8)


def run(*command, **options):
    if not shutil.which(str(command[0])):
        pytest.skip(f"{command[0]} is missing")
    result = subprocess.run(list(map(str, command)), capture_output=True, timeout=500, **options)
    assert result.returncode == 0, (result.stdout, result.stderr)
    return result


def text_of(*command, **options):
    return run(*command, text=True, **options).stdout


def blurred(radius):
    return cv2.blur(PICTURE, (2 * radius + 1, 2 * radius + 1))


class Installation:
    def __init__(self, prefix):
        self.prefix = prefix
        self.program = prefix / "bin/filterscope"
        self.pkg_config = next(prefix.rglob("filterscope.pc"))
        self.pkg_config.write_text(
            re.sub("^prefix=.*", f"prefix={prefix}", self.pkg_config.read_text()))
        self.environment = {**os.environ, "XDG_CONFIG_HOME": str(prefix / "no-config"),
                            "PKG_CONFIG_PATH": str(self.pkg_config.parent),
                            "LD_LIBRARY_PATH": str(self.pkg_config.parents[1])}

    def check_main_job(self, folder):
        """The sample, the chains and the shaders are all inside the program."""
        assert str(self.prefix) in text_of("ldd", self.program, env=self.environment)
        Image.fromarray(PICTURE).save(folder / "in.png")
        run(self.program, "apply", "in.png", "-f", "box=3", "-o", "out.png", cwd=folder,
            env=self.environment)
        assert np.array_equal(Image.open(folder / "out.png").convert("RGB"), blurred(3))
        with running(self.program, "--screenshot-dir", folder, env=self.environment) as process:
            window = Window("sample")
            wait_for("the picture", lambda: len(np.unique(window.pixels())) > 200)
            window.press("s")
            wait_for("the saved frame", lambda: list(folder.glob("sample-*.png")))
            window.press("q")
            assert process.wait(60) == 0


@pytest.fixture(scope="module")
def installed(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("meson", "install", "-C", build, "--no-rebuild", "--destdir", folder)
    return Installation(next(folder.rglob("bin/filterscope")).parents[1])


@pytest.fixture(scope="module")
def examples(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    run("meson", "setup", "--werror", folder, installed.prefix / "share/doc/filterscope/examples",
        env=installed.environment)
    run("meson", "compile", "-C", folder)
    return folder


def test_the_installed_program_does_its_main_job(installed, tmp_path):
    installed.check_main_job(tmp_path)


def test_the_library_is_versioned_and_every_header_is_there(installed, root):
    version = text_of(installed.program, "--version", env=installed.environment).split()[1]
    assert text_of("pkg-config", "--modversion", "filterscope",
                   env=installed.environment).strip() == version
    library = installed.pkg_config.parents[1] / "libfilterscope.so"
    assert library.resolve().name == f"libfilterscope.so.{version}"
    assert sorted(os.listdir(installed.prefix / "include/filterscope")) == sorted(
        os.listdir(root / "src/include/filterscope"))
    assert (installed.prefix / "share/doc/filterscope/README.md").is_file()


def test_the_desktop_entry_is_valid_and_has_its_icon(installed):
    entry = installed.prefix / "share/applications/filterscope.desktop"
    icon = re.search("^Icon=(.*)", entry.read_text(), re.MULTILINE)[1]
    assert (installed.prefix / f"share/icons/hicolor/scalable/apps/{icon}.svg").is_file()
    assert text_of("desktop-file-validate", entry) == ""


def helps(filterscope):
    listed = filterscope("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    names = re.findall(r"^  (\w+)", listed, re.MULTILINE)
    assert "apply" in names
    return {name: filterscope(name, "--help").stdout for name in names}


def options_in(help_text):
    return set(re.findall(r"^  (?:-\w, |    )(--[\w-]+)", help_text, re.MULTILINE))


def test_the_man_page_renders_and_names_everything(installed, filterscope):
    result = run("groff", "-man", "-ww", "-Tascii", "-P-cbou",
                 installed.prefix / "share/man/man1/filterscope.1", text=True)
    assert result.stderr == ""
    words = set(re.findall(r"[\w-]+", result.stdout))
    for name, help_text in helps(filterscope).items():
        assert {name, *options_in(help_text)} <= words
    for described in filterscope.json("filters", "--json")["filters"]:
        assert {described["name"], *(each["name"] for each in described["parameters"])} <= words


def complete(installed, *words):
    script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _filterscope; '
              'printf "%s\\n" "${COMPREPLY[@]}"')
    file = installed.prefix / "share/bash-completion/completions/filterscope.bash"
    offered = text_of("bash", "-c", script, "bash", file, installed.program, *words,
                      env=installed.environment)
    return set(offered.splitlines()) - {""}


def test_completion_offers_every_command_and_option(installed, filterscope):
    described = helps(filterscope)
    assert complete(installed, "") == set(described)
    for name, help_text in described.items():
        assert complete(installed, name, "--") == options_in(help_text) | {"--version"}


@pytest.mark.parametrize("words, offered", [
    (["--rou"], {"--route"}),
    (["--route", "s"], {"staged"}),
    (["--route", "=", "i"], {"interop"}),
    (["--route", "="], {"auto", "interop", "staged"}),
    (["apply", "-f", "so"], {"sobel"}),
    (["apply", "-f", "box", "=", "4,so"], {"4,sobel"}),
    (["apply", "-f", "box", "=", "so"], set()),
    (["apply", "--filter", "=", "can"], {"canny"}),
    (["bench", "--device", "cpu,cu"], {"cpu,cuda"}),
    (["apply", "--chain", "edges"], {"edges"}),
    (["apply", "-o", ""], set()),
    (["filters", "med"], {"median"}),
])
def test_completion_of_values(installed, words, offered):
    assert complete(installed, *words) == offered


def test_completion_offers_only_filters_files_to_load(installed, tmp_path):
    for name in "mine.cu", "mine.png":
        (tmp_path / name).touch()
    for words in ("check",), ("apply", "--load"):
        assert complete(installed, *words, tmp_path / "mi") == {str(tmp_path / "mine.cu")}


def test_completion_keeps_a_chains_name_as_text(installed, tmp_path):
    config = tmp_path / "config.json"
    config.write_text(json.dumps({"chains": {"a $(echo b)": []}}))
    assert complete(installed, "-c", config, "--chain", "a") == {r"a\ \$\(echo\ b\)"}


def test_the_host_memory_example(installed, examples):
    header = b"P6\n200 120\n255\n"
    result = run(examples / "host_memory", "box=4", input=header + PICTURE.tobytes(),
                 env=installed.environment)
    assert result.stdout == header + blurred(4).tobytes()


def test_the_glfw_example(installed, examples):
    check_glfw_worker(examples / "glfw_worker", installed.environment)


def wait_to_show(window, picture):
    """An undocked widget loses a few rows and columns to its frame."""
    def shows():
        pixels = window.pixels()
        corners = np.argwhere((pixels == picture[0, 0]).all(axis=2))
        return any(np.array_equal(pixels[y:y + 110, x:x + 190], picture[:110, :190])
                   for y, x in corners)

    wait_for("the blurred picture", shows)


def test_the_qt_example_follows_its_slider_and_survives_undocking(installed, examples, tmp_path):
    if not (examples / "qt_slider").exists():
        pytest.skip("Qt 6 is missing")
    Image.fromarray(PICTURE).save(tmp_path / "in.png")
    environment = {**installed.environment, "QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": "1"}
    with running(examples / "qt_slider", tmp_path / "in.png", env=environment) as process:
        window = Window("qt_slider")
        wait_to_show(window, PICTURE)
        window.press("Right", "Right")
        wait_to_show(window, blurred(2))
        window.press("ctrl+u")
        undocked = Window("Box blur")
        wait_to_show(undocked, blurred(2))
        window.press("Right")
        wait_to_show(undocked, blurred(3))
        assert len(quit_and_list_routes(process, window)) > 1, "Qt kept its first context"


def test_the_deb_holds_a_working_program(root, tmp_path):
    architecture = text_of("dpkg", "--print-architecture").strip()
    package = text_of(root / "scripts/package", tmp_path / "two words").strip()
    assert package.endswith(f"_{architecture}.deb")
    assert {"libc6", "libcjson1", "libglfw3", "libgl1"} <= set(
        re.findall(r"[\w.+-]+", text_of("dpkg-deb", "--field", package, "Depends")))
    owners = {line.split()[1] for line in text_of("dpkg-deb", "-c", package).splitlines()}
    assert owners == {"root/root"}
    run("dpkg-deb", "-x", package, tmp_path / "root")
    assert next(tmp_path.rglob("filterscope.pc")).read_text().startswith("prefix=/usr\n")
    assert (tmp_path / "root/usr/share/man/man1/filterscope.1.gz").is_file()
    fields, terms = (tmp_path / "root/usr/share/doc/filterscope/copyright").read_text().split(
        "\nLicense: MIT\n")
    assert fields.endswith("Files: *\nCopyright: 2026 the filterscope authors")
    assert re.sub(r"(?m)^ \.?", "", terms) == (root / "LICENSE").read_text().split("\n\n", 2)[2]
    Installation(tmp_path / "root/usr").check_main_job(tmp_path)
