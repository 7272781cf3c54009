"""Every page of a stack or an animation is read, and several pages are written to one TIFF."""

import io
import resource
import signal

import numpy as np
import pytest
from PIL import Image, ImageSequence

import image_fixtures as made
import image_writers as write

RANDOM = np.random.default_rng(13)
# Larger than the start of a file, which is all that is held in memory.
STACK = RANDOM.integers(0, 65536, (5, 90, 131), np.uint16)
PALETTE = RANDOM.integers(0, 256, (128, 3), np.uint8)
KEEP, CLEAR, RESTORE = 1, 2, 3


def needs(missing, library):
    if library in missing:
        pytest.skip(f"built without {library}")


def written(tifffile, *pages, **options):
    file = io.BytesIO()
    with tifffile.TiffWriter(file, **options) as writer:
        for page in pages:
            writer.write(page, metadata={} if options.get("ome") else None)
    return file.getvalue()


@pytest.mark.parametrize("options", [{}, {"bigtiff": True, "byteorder": ">"}, {"ome": True}])
def test_every_page_of_a_tiff(pages_of, tifffile, options):
    assert np.array_equal(pages_of(written(tifffile, *STACK, **options)), STACK)


def test_pages_may_differ_and_thumbnails_are_none(pages_of, tifffile):
    pages = [made.RGB, STACK[0], made.REAL[..., 0].astype(np.float32)]
    found = pages_of(written(tifffile, *pages))
    assert len(found) == 3 and all(map(made.holds, found, pages))
    assert np.array_equal(pages_of(made.fixtures()["thumbnail-and-pages.tif"].data),
                          [made.RGB, made.SMOOTH])


def test_an_imagej_stack_of_one_directory(convert, pages_of, tmp_path):
    assert np.array_equal(pages_of(write.imagej_stack(STACK)), STACK)
    (tmp_path / "one.tif").write_bytes(write.imagej_stack(STACK[:1], declared=5))
    assert "counts 5 images" in convert("one.tif", "-o", "out.tif", "--pages", "all").stderr


@pytest.mark.parametrize("kind", ["directories", "imagej", "gif"])
def test_a_stack_cut_short_fails_at_its_first_lost_page(convert, missing, tifffile, tmp_path, kind):
    needs(missing, "giflib" if kind == "gif" else "libtiff")
    frames = [(page % 128, 0, 0, KEEP, None) for page in STACK]
    data = {"directories": written(tifffile, *STACK), "imagej": write.imagej_stack(STACK),
            "gif": write.gif((131, 90), PALETTE, frames)}
    (tmp_path / "cut").write_bytes(data[kind][:len(data[kind]) * 7 // 10])
    said = convert("cut", "-o", "out.tif", "--pages", "all", status=1).stderr
    assert "page 4" in said and "truncated" in said and not (tmp_path / "out.tif").exists()
    convert("cut", "-o", "out.tif", "--pages", "1-3")


def test_a_lost_directory_is_not_taken_for_the_end(convert, tifffile, tmp_path):
    data = written(tifffile, *STACK)
    (tmp_path / "cut").write_bytes(data[:tifffile.TiffFile(io.BytesIO(data)).pages[2].offset])
    assert "truncated" in convert("cut", "-o", "out.tif", "--pages", "all", status=1).stderr


def shown(page):
    page = made.rgba(page)
    return page * (page[..., 3:] > 0)


def test_a_gif_s_frames_are_drawn_and_disposed_of(decode, missing, pages_of):
    needs(missing, "giflib")
    places = [(0, 0, KEEP), (3, 2, RESTORE), (5, 4, CLEAR), (1, 1, RESTORE), (8, 7, KEEP),
              (0, 3, 0)]
    frames = [(RANDOM.integers(0, 5, (6, 7)), *place, 2) for place in places]
    canvas, expected = np.zeros((10, 12, 4), np.uint8), []
    for indices, left, top, disposal, clear in frames:
        part = canvas[top:top + 6, left:left + 7]
        before, indices = part.copy(), indices[:part.shape[0], :part.shape[1]]
        part[indices != clear] = made.rgba(PALETTE[indices])[indices != clear]
        expected.append(canvas.copy())
        part[:] = {CLEAR: 0, RESTORE: before}.get(disposal, part)
    data = write.gif((12, 10), PALETTE, frames)
    assert np.array_equal([shown(page) for page in pages_of(data)], expected)
    assert np.array_equal(shown(decode(data, "--pages", "5")), expected[4])


def test_a_webp_s_frames_are_those_of_libwebp(missing, pages_of):
    needs(missing, "libwebp")
    frames = []
    for left, top, flags in [(2, 0, 0), (4, 2, 1), (0, 4, 0), (2, 2, 2), (4, 4, 3), (0, 0, 0)]:
        pixels = RANDOM.integers(1, 256, (6, 7, 4), np.uint8)
        pixels[..., 3] = RANDOM.choice([0, 120, 255], (6, 7))
        frames.append((made.saved(pixels, "WEBP", lossless=True), (7, 6), left, top, flags))
    data = write.webp_animation((12, 10), frames)
    expected = [shown(np.asarray(page.convert("RGBA")))
                for page in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]
    found = np.array([shown(page) for page in pages_of(data)], int)
    assert len(found) == 6 and np.abs(found - expected).max() <= 3  # libwebp's blend truncates


def test_a_stack_goes_through_pipes(convert, tifffile):
    result = convert("-", "-o", "-", "--format", "tif", "--depth", "same", "--pages", "all",
                     input=written(tifffile, *STACK), text=False)
    assert np.array_equal(tifffile.imread(io.BytesIO(result.stdout)), STACK)


def test_a_stack_that_cannot_be_finished_leaves_the_old_file(convert, tifffile, tmp_path):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (60000, 60000))

    (tmp_path / "in.tif").write_bytes(written(tifffile, *STACK))
    (tmp_path / "out.tif").write_text("old")
    said = convert("in.tif", "-o", "out.tif", "--depth", "same", "--pages", "all", status=1,
                   preexec_fn=limit).stderr
    assert "cannot write out.tif: File too large" in said
    assert (tmp_path / "out.tif").read_text() == "old"
