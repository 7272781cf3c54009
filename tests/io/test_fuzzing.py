"""A short, seeded run of the image decoders' fuzz target. It sees most under the sanitizers."""

import subprocess

import image_fixtures


def test_mutated_files_do_no_harm(build, tmp_path):
    seeds = image_fixtures.write_all(tmp_path / "seeds")
    result = subprocess.run([build / "tests" / "fuzz" / "fuzz_images", "--runs", "20000", "--seed",
                             "1", *seeds], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, f"in {tmp_path}: {result.stderr}"
    assert result.stdout.startswith("20000 runs")
