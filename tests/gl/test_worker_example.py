"""The worker example as the project's own build makes it, so it runs from a copied build too."""

from screens import check_glfw_worker


def test_the_window_shows_whole_filtered_frames(build):
    check_glfw_worker(build / "tests/gl/glfw_worker")
