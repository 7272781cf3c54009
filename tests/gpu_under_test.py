"""The device that tests of a GPU use: cuda, unless FILTERSCOPE_GPU says opencl."""

import os

GPU = os.environ.get("FILTERSCOPE_GPU", "cuda")
