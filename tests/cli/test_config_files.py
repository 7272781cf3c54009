"""Configs as people type them, where chains come from, and the schema."""

import json
import re

import pytest

CLEAN = """{
  "version": 1,
  "chains": {
    "d\u00e9j\u00e0 // vu": [
      {"filter": "gaussian", "sigma": 2.5, "border": "replicate"},
      {"filter": "convolve", "kernel": [[1, 2, 1]], "enabled": false}
    ]
  }
}
"""
LISTED = "d\u00e9j\u00e0 // vu      gaussian=sigma=2.5:border=replicate," \
         "convolve=kernel=1 2 1:enabled=false\n"
TYPED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", " // note\r").encode(),
    "utf-16-le": ("\ufeff" + CLEAN).encode("utf-16-le"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16-no-bom": CLEAN.encode("utf-16-le"),
    "comments": ("/* a\n */" + CLEAN.replace("\n", ' // "}, \n') + "// end").encode(),
    "latin-1-comment": b"// caf\xe9\n" + CLEAN.encode(),
    "trailing-commas": re.sub(r"([\]}\"e1])(\s*[\]}])", r"\1,\2", CLEAN).encode(),
    "letter-case": re.sub(r'"[a-z]+"', lambda word: word[0].upper(), CLEAN).encode(),
    "no-break-spaces": CLEAN.replace(": ", ":\u00a0").replace("  ", "\u00a0 ").encode(),
    "escapes": json.dumps(json.loads(CLEAN), sort_keys=True).encode(),
    "exponents": CLEAN.replace("2.5", "25E-1").replace(": 1,", ": 1.0,").encode(),
    "no-version": CLEAN.replace('"version": 1,', "").encode(),
}


def stage(text):
    return '{"chains": {\n"a": [{"filter": "invert"},\n' + text + "]}}"


WRONG = [
    (stage('{"filter": "box", "radius": "5"}'),
     r'line 3: chain "a", stage 2 \(box\): radius must be a whole number from 0 to 127, '
     'not the text "5"'),
    (stage('{"filter": "box",\n"radius": 1.5}'), "line 4: .* not 1.5"),
    (stage('{"filter": "gaussian", "sigma": 1e999}'), "line 3: .* 0.1 to 40, not 1e999"),
    (stage('{"filter": "gaussian", "sigma": 1,5}'), "line 3: .*decimal comma"),
    (stage('{"filter": "gaussian", "sigma": .5}'), "line 3: .*number written as"),
    (stage('{"filter": "box", "radius": 010}'), "line 3: .*`010`"),
    (stage('{"filter": "box", "radius": null}'), "line 3: .* not null"),
    (stage('{"filter": "box", "enabled": 0}'), "line 3: .*true or false, not 0"),
    (stage('{"filter": "box", "enabled": False}'), "line 3: .*`False`"),
    (stage('{"filter": "box", "radius": 1,\n"Radius": 2}'), "line 4: .*duplicate .* on line 3"),
    (stage('{"filter": "box", "raduis": 1}'), 'line 3: .*did you mean "radius"'),
    (stage('{"filter": "sobol"}'), 'line 3: .*stage 2: .*did you mean "sobel"'),
    (stage('{"filtre": "sobel"}'), 'line 3: .*did you mean "filter"'),
    (stage('{"filter": "sobel", "axis": 1}'), "line 3: .*both, x or y, not 1"),
    (stage('{"filter": "levels", "black": 9, "white": 3}'), "line 3: .*black"),
    (stage('{"filter": "convolve", "kernel": [1, 2, 1]}'), "line 3: .*each row"),
    (stage('{"filter": "convolve", "kernel": [[1, 2, 1],\n[1]]}'), "line 4: .*equally long"),
    (stage('{"filter": "convolve", "kernel": []}'), "line 3: .*odd number"),
    (stage('"sobel"'), "line 3: .*stage 2: a stage must be an object"),
    (stage("{}"), 'line 3: .*"filter" is missing'),
    (stage("{'filter': 'box'}"), "line 3: .*straight double quotes"),
    (stage("{\u201cfilter\u201d: 1}"), "line 3: .*straight double quotes"),
    (stage('{"filter": "box"} {"filter": "box"}'), r"line 3: expected a comma, .*\[ on line 2"),
    (stage('{"filter": "box}'), "line 3: a closing quote"),
    (stage('{"filter": "box\\u0000"}'), "line 3: .*escape"),
    (stage("# note\n"), "line 3: .*starts with //"),
    (stage("/* note"), r"line 3: .*no \*/"),
    (stage("[" * 5000), "line 3: .*too deeply"),
    (stage('{"filter": "invert"},' * 64), "line 3: .*at most 64 stages"),
    (stage("") + "\r\n}", "line 4: expected nothing after"),
    (stage("")[:-1], "line 3: .*the text ends"),
    ('{"chains": {"a": [],\n"a": []}}', 'line 2: duplicate key "a"'),
    ('{"chains": {"": []}}', "line 1: .*must not be empty"),
    ('{"chains": []}', "line 1: chains must be an object"),
    ('{"chian": {}}', 'line 1: .*did you mean "chains"'),
    ('{"future": 1,\n"version": 2}', "line 2: version must be 1"),
    ('{"window": {"widht": 800}}', 'line 1: .*did you mean "width"'),
    ('{"window": {"width": 1}}', "line 1: window.width must be a whole number from 64"),
    ('{"keys": {"quit": [7]}}', 'line 1: keys: "quit" takes a key in quotes'),
    ("", "line 1: expected a config"),
    ("{}", "holds no chains"),
    (" " * 2**20 + "{}", "at most 1 MiB"),
    (CLEAN.encode("latin-1"), "line 4: .*not UTF-8"),
    (CLEAN.encode("utf-16")[:-1], "cut short"),
    (CLEAN.encode("utf-32"), "not text in UTF-8 or UTF-16"),
]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def names(filterscope, *options, **more):
    return filterscope("chains", "--names", *options, **more).stdout.splitlines()


@pytest.mark.parametrize("form", TYPED)
def test_each_way_of_typing_gives_the_same_chain(filterscope, tmp_path, form):
    assert form == "clean" or TYPED[form] != TYPED["clean"]
    assert filterscope("chains", "-c", write(tmp_path / "my.json", TYPED[form])).stdout == LISTED


@pytest.mark.parametrize("text, message", WRONG, ids=[message for _, message in WRONG])
def test_a_mistake_is_named_with_its_place(filterscope, tmp_path, text, message):
    write(tmp_path / "my.json", text)
    result = filterscope("chains", "-c", "my.json", status=2)
    assert re.match(r"filterscope: my\.json[,:]? .*" + message + r".*\n\Z", result.stderr)


def test_a_config_of_the_largest_size_is_read(filterscope, tmp_path):
    text = json.dumps({"chains": {f"{number}": [] for number in range(80000)}})
    assert len(names(filterscope, "-c", write(tmp_path / "big.json", text.ljust(2**20)))) == 80000


def test_the_built_in_chains_are_the_repositorys(filterscope, root):
    listed = filterscope("chains").stdout
    assert listed == filterscope("chains", "-c", root / "config.json").stdout
    assert listed.split()[:2] == ["edges", "box,sobel"]


def test_the_users_chains_lie_over_the_built_in_ones(filterscope):
    built_in = names(filterscope)
    write(filterscope.user_config, '{"chains": {"mine": [], "canny": [{"filter": "invert"}]}}')
    built_in.remove("canny")
    assert names(filterscope) == ["mine", "canny"] + built_in
    assert re.search(r"^canny +invert$", filterscope("chains").stdout, re.MULTILINE)


def test_home_serves_where_xdg_is_unset(filterscope, tmp_path):
    write(tmp_path / ".config" / "filterscope" / "config.json", '{"chains": {"home": []}}')
    assert names(filterscope, env={"XDG_CONFIG_HOME": "", "HOME": str(tmp_path)})[0] == "home"
    assert names(filterscope, env={"XDG_CONFIG_HOME": "", "HOME": ""})[0] == "edges"


def test_a_broken_user_config_stops_only_what_uses_it(filterscope):
    write(filterscope.user_config, "{")
    for command in "chains", "doctor":
        assert f"{filterscope.user_config}, line 1" in filterscope(command, status=2).stderr
    exported = filterscope("export", "--to", "json", "-f", "sobel").stdout
    assert names(filterscope, "-c", "-", input=exported) == ["custom"]


def test_a_saved_png_gives_its_chain_back(filterscope, root):
    sample = root / "assets" / "sample.jpg"
    filterscope("apply", sample, "-f", "box=3,invert", "-o", "out.png", "--device", "cpu")
    assert filterscope("chains", "-c", "out.png").stdout.split() == \
        ["custom", "box=radius=3,invert"]
    assert "sample.jpg" in filterscope("chains", "-c", sample, status=2).stderr


def test_the_shipped_schema_is_current(filterscope, root):
    assert filterscope("filters", "--schema").stdout == (root / "config.schema.json").read_text(), \
        "run: build/filterscope filters --schema > config.schema.json"


def test_the_schema_agrees_with_the_program(filterscope, root):
    jsonschema = pytest.importorskip("jsonschema")
    schema = filterscope.json("filters", "--schema")
    jsonschema.Draft7Validator.check_schema(schema)
    stages = [{"filter": "blur"}, {"filter": "box", "sigma": 1}, {"radius": 1},
              {"filter": "box", "radius": 1.5}, {"filter": "sobel", "axis": "z"},
              {"filter": "convolve", "kernel": [1]}, {"filter": "box", "enabled": "no"}]
    for entry in filterscope.json("filters", "--json")["filters"]:
        parameters = entry["parameters"]
        stages.append({"filter": entry["name"], **{p["name"]: p["default"] for p in parameters}})
        stages += [{"filter": entry["name"], p["name"]: max(p["maximum"] + 1, p["maximum"] * 1.5)}
                   for p in parameters if "maximum" in p]
    configs = [{"chains": {"a": [entry]}} for entry in stages]
    configs += [{"chains": {"a": []}, **more} for more in (
        {"window": {"width": 800, "panel": False}, "keys": {"quit": ["x"]}, "continuous": True},
        {"window": {"depth": 1}}, {"keys": {"quit": 1}}, {"version": 2}, {"other": 1})]
    configs.append(json.loads((root / "config.json").read_text()))
    verdicts = set()
    for config in configs:
        accepted = not filterscope("chains", "-c", "-", input=json.dumps(config),
                                   status=None).returncode
        assert jsonschema.Draft7Validator(schema).is_valid(config) == accepted, config
        verdicts.add(accepted)
    assert verdicts == {True, False}


def test_the_manuals_examples_are_valid(filterscope, root):
    examples = re.findall(r"```jsonc?\n(.*?)```", (root / "docs" / "config.md").read_text(), re.S)
    assert examples
    for example in examples:
        write(filterscope.user_config, example)
        filterscope("chains")
