"""Help, mistakes on the command line, and the commands that only list things."""

import os
import re
import shlex
import subprocess

import pytest

COMMANDS = ["view", "apply", "measure", "bench", "sweep", "new", "check", "filters", "chains",
            "doctor", "export"]


def test_help_lists_every_command(filterscope):
    text = filterscope("--help").stdout
    listed = re.findall(r"^  (\w+) ", text.split("Commands:")[1].split("\n\n")[0], re.MULTILINE)
    assert sorted(listed) == sorted(COMMANDS)
    assert filterscope("help").stdout == text


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_option(filterscope, root, command):
    text = filterscope(command, "--help").stdout
    assert text.startswith(f"Usage: filterscope {command} ")
    assert filterscope("help", command).stdout == text
    manual = (root / "docs" / "commands.md").read_text()
    shared, own = manual.split("\n## Shared options")[1], manual.split(f"\n## {command}\n")[1]
    described = shared.split("\n## ")[0] + own.split("\n## ")[0]
    for option in re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", text, re.MULTILINE):
        assert re.search(re.escape(option) + r"(?![\w-])", described), option


def test_version(filterscope, root):
    version = re.search(r"version: '([\d.]+)'", (root / "meson.build").read_text())[1]
    assert filterscope("--version").stdout == f"filterscope {version}\n"


@pytest.mark.parametrize("line, message", [
    ("bench --sise 8x8", "unknown option --sise; did you mean --size?"),
    ("bench -size 8x8", "did you mean --size?"),
    ("bench -z", "unknown option -z"),
    ("bench --size", "--size needs a value: WxH"),
    ("bench --plot --json", "--plot needs a value"),
    ("apply photos -f box -o -r", "--output needs a value"),
    ("photo.jpg -f box -o out.png", "filterscope apply IN -o OUT"),
    ("bench --chain sobel", "give -f sobel"),
    ("bench --size=", "empty WxH"),
    ("bench --size 8", "must be WxH"),
    ("bench --size 8x8x8", "must be WxH"),
    ("bench --size 0x8", "--size"),
    ("bench --size 70000x8", "65"),
    ("bench --size 99999999999999999999x99999999999999999999", "65"),
    ("bench --size 8x8 --size 9x9", "given twice"),
    ("bench --json=yes", "takes no value"),
    ("bench --runs 1.5", "whole number"),
    ("bench --budget 1,5", "decimal point"),
    ("bench --budget nan", "must be a number"),
    ("bench --plot chart.png", "must end in .svg"),
    ("bench one.png two.png", 'unexpected argument "two.png"'),
    ("bench --size 8x8 --device gpu7", "gpu7"),
    ("bench -f box --chain edges", "-f and --chain"),
    ("bench -f box -f sobol", 'stage 2: unknown filter "sobol"; did you mean "sobel"?'),
    ("bench --chain cany", 'did you mean "canny"?'),
    ("bench -c absent.json", "absent.json"),
    ("sweep -f box", "an argument is missing"),
    ("sweep in.png --vary box.radius=1", "needs a chain"),
    ("filters medain", 'did you mean "median"?'),
    ("--route fast", "auto, interop or staged"),
    ("--rate 30", "needs --raw"),
    ("bnech", 'unknown command "bnech"; did you mean "bench"?'),
    ("help aply", 'did you mean "apply"?'),
    ("--device cpu bench", "the command comes before its options"),
])
def test_a_wrong_line_gets_one_sentence(filterscope, line, message):
    result = filterscope(*shlex.split(line), status=2)
    assert result.stdout == ""
    assert message in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("line", ["-f box=2 -f sobel", "-fbox=2,sobel", "--filter=box=2,sobel",
                                  "--filter none -f box=2 --filter sobel --"])
def test_ways_to_give_an_option(filterscope, line):
    report = filterscope.json("bench", "--size=8X8", "--runs", 1, "--json", "--device", "cpu",
                              *line.split())
    assert report["chain"]["spec"] == "box=radius=2,sobel"


def test_a_config_that_f_overrides_is_not_passed_over_in_silence(filterscope, tmp_path):
    (tmp_path / "my.json").write_text('{"chains": {"mine": [{"filter": "sobel"}]}}')
    result = filterscope("export", "--to", "json", "-c", "my.json", "-f", "invert")
    assert "invert" in result.stdout and "sobel" not in result.stdout
    assert "no chain of my.json is used" in result.stderr


@pytest.mark.parametrize("keys, words", [('"quitt": "x"', 'did you mean "quit"?'),
                                         ('"quit": "ctrl+foo"', "foo")])
@pytest.mark.parametrize("line", [["chains"], ["doctor", "--device", "cpu"]])
def test_checking_a_config_covers_its_keys(filterscope, line, keys, words):
    filterscope.user_config.parent.mkdir(parents=True)
    filterscope.user_config.write_text('{"keys": {%s}}' % keys)
    assert words in filterscope(*line, status=2).stderr


def test_a_missing_folder_is_not_taken_for_a_command(filterscope):
    assert "scans: No such file" in filterscope("scans", status=1).stderr


def test_a_message_cannot_drive_the_terminal(filterscope):
    assert filterscope("bench", "--\x1b[2J\nx", status=2).stderr[:-1].isprintable()


def test_a_full_disk_fails_and_a_closed_pipe_does_not(filterscope):
    with open("/dev/full", "w") as full:
        assert "standard output" in filterscope("filters", stdout=full, status=1).stderr
    reader, writer = os.pipe()
    os.close(reader)
    assert filterscope("filters", "--json", stdout=writer).stderr == ""
    os.close(writer)


def test_no_file_takes_the_place_of_a_closed_standard_error(filterscope):
    frame = bytes(range(256))
    line = filterscope.command("apply", "--raw", "8x8", "-", "-o", "-", "-f", "none")
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env=filterscope.environment, preexec_fn=lambda: os.close(2)) as process:
        process.stdin.write(frame)
        process.stdin.flush()
        assert process.stdout.read(len(frame)) == frame
        assert os.readlink(f"/proc/{process.pid}/fd/2") == "/dev/null"


def test_filters_describes_parameters(filterscope):
    filters = {entry["name"]: entry for entry in filterscope.json("filters", "--json")["filters"]}
    radius, _, border = filters["box"]["parameters"]
    assert [radius[key] for key in ("type", "default", "minimum", "maximum")] == \
        ["integer", 1, 0, 127]
    assert (border["default"], border["choices"]) == ("reflect", ["reflect", "replicate"])
    assert re.findall(r"^(\w+): ", filterscope("filters").stdout, re.MULTILINE) == list(filters)
    assert "1 (whole, 0 to 127)" in filterscope("filters", "BOX").stdout


def test_doctor_with_no_display(filterscope):
    found = filterscope.json("doctor", "--device", "cpu", "--json")
    assert (found["device"], found["self_check"], found["window"]) == \
        (found["cpu"], "skipped", None)
    assert "display" in found["errors"]["window"]
    assert found["config"] == str(filterscope.user_config)
    text = filterscope("doctor", "--device", "cpu").stdout
    assert all(entry["format"] in text for entry in found["formats"]) and "PNG" in text
    assert "display" in filterscope("doctor", "--route", "interop", "--device", "cpu",
                                    status=1).stderr


def test_an_absent_gpu_is_a_failure(filterscope):
    for line in ["doctor"], ["bench", "--size", "8x8"]:
        assert "CUDA" in filterscope(*line, "--device", "cuda:15", status=1).stderr


def test_auto_says_why_it_took_the_cpu(filterscope):
    result = filterscope("bench", "--size", "8x8", "--runs", 1, env={"CUDA_VISIBLE_DEVICES": ""})
    assert ("using the CPU: " in result.stderr) == ("Device  CPU" in result.stdout)


def test_filters_gives_each_parameter_s_scale(filterscope):
    scales = {(entry["name"], parameter["name"]): parameter["scale"]
              for entry in filterscope.json("filters", "--json")["filters"]
              for parameter in entry["parameters"]}
    keys = [("box", "radius"), ("threshold", "level"), ("canny", "low"), ("range", "low")]
    assert [scales[key] for key in keys] == ["none", "level", "difference", "own-units"]
    assert "own units" in filterscope("filters", "range").stdout
    assert "(0 to 100)" in filterscope("filters", "normalize").stdout
