"""Messages keep their cause, stay printable, and suggest only names that are alike."""

import shlex

import pytest

DEEP = "/".join(["a folder with a long name \u00e9" * 4] * 30)


@pytest.mark.parametrize("text, cause", [
    (None, "my.json: No such file"),
    ('{"chains": {"a": [{"filter": "box", "radius": -1}]}}',
     'my.json, line 1: chain "a", stage 1 (box): radius must be a whole number'),
    ('{"chains": {"a": []}, "keys": {\n"quitt": "x"}}',
     'my.json, line 2: keys: there is no command "quitt"'),
    ("{}\0", "my.json: it is not text"),
], ids=["absent", "value", "binding", "encoding"])
def test_a_long_path_leaves_room_for_the_cause(filterscope, tmp_path, text, cause):
    (tmp_path / DEEP).mkdir(parents=True)
    if text:
        (tmp_path / DEEP / "my.json").write_text(text)
    message = filterscope("chains", "-c", DEEP + "/my.json", status=None).stderr
    assert DEEP[:100] in message and "..." in message and cause in message


@pytest.mark.parametrize("line, cause", [
    (["{}/absent.png", "-o", "out.png"], "absent.png: No such file"),
    (["{}/empty.png", "-o", "out.png"], "is empty"),
    (["in.ppm", "-o", "{}/empty.png/out.png"], "Not a directory"),
], ids=["absent", "empty", "output"])
def test_an_images_long_path_leaves_room_too(filterscope, tmp_path, line, cause):
    (tmp_path / DEEP).mkdir(parents=True)
    (tmp_path / DEEP / "empty.png").write_text("")
    (tmp_path / "in.ppm").write_text("P3 1 1 255 1 2 3\n")
    words = [word.format(DEEP) for word in line]
    assert cause in filterscope("apply", *words, "-f", "box", "--device", "cpu", status=1).stderr


def test_c1_control_characters_do_not_reach_the_terminal(filterscope):
    assert '"a?2Jb?"' in filterscope("filters", "a\x9b2Jb\x85", status=2).stderr


@pytest.mark.parametrize("line, config, cause", [
    ("filters banana", None, 'unknown filter "banana" (valid: '),
    ("filters sandbox", None, 'unknown filter "sandbox"'),
    ("bench -f vignette", None, 'unknown filter "vignette"'),
    ("bench -f box=colour=2", None, 'unknown parameter "colour" (valid: radius, '),
    ("bench -f erode=shape=star", None, 'unknown shape "star" (valid: '),
    ("bench -f sobel=axis=z", None, 'unknown axis "z"'),
    ("bench --chain holiday", None, 'unknown chain "holiday"'),
    ("bench --banana", None, "unknown option --banana; --help lists them"),
    ("help banana", None, 'unknown command "banana"; --help lists them'),
    ("cash", None, "cash: No such file"),
    ("sweep in.ppm -f box --vary canny.low=1 -o s.png", None, 'the chain has no stage "canny"'),
    ("chains", '{"author": "me"}', 'unknown key "author"'),
    ("chains", '{"window": {"title": 1}}', 'unknown window key "title"'),
    ("chains", '{"chains": {"a": [{"type": "box"}]}}', 'the key "filter" is missing'),
    ("chains", '{"keys": {"banana": "b"}}', 'there is no command "banana"'),
])
def test_nothing_is_suggested_for_an_unrelated_word(filterscope, tmp_path, line, config, cause):
    (tmp_path / "in.ppm").write_text("P3 1 1 255 1 2 3\n")
    if config:
        filterscope.user_config.parent.mkdir(parents=True)
        filterscope.user_config.write_text(config)
    message = filterscope(*shlex.split(line), status=None).stderr
    assert cause in message and "did you mean" not in message


@pytest.mark.parametrize("line, meant", [
    ("filters gauss", "gaussian"), ("filters box_blur", "box"), ("filters dilation", "dilate"),
    ("filters TRESHOLD", "threshold"), ("bench --chain scan", "document-scan"),
])
def test_a_related_word_gets_its_suggestion(filterscope, line, meant):
    assert f'did you mean "{meant}"?' in filterscope(*line.split(), status=2).stderr
