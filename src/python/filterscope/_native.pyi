from typing import NewType

Chain = NewType("Chain", object)
Context = NewType("Context", object)
Filters = NewType("Filters", object)

Value = bool | int | float | str | list[list[float]]
# The format, count, width and height, and the strides of a row, a frame and a channel.
Frames = tuple[str, int, int, int, int, int, int]
# The first frame's lowest address, whether that is on a GPU, the frames, white (or 0 for the usual
# one) and a promise that every alpha is full.
Operand = tuple[int, bool, Frames, float, bool]
Inputs = tuple[tuple[str, Operand], ...]
# The filter, whether it is on, its settings, its halo, and the stages that feed its two ports.
StageFacts = tuple[str, bool, list[tuple[str, Value]], int, tuple[int, int]]

VERSION: str
CUDA_BUILT: int


def read_dlpack(capsule: object, /) -> tuple[int, tuple[int, ...], tuple[int, ...], str,
                                             int | None, object]:
    """The address, shape, strides in bytes, type of sample, GPU, and the capsule itself."""


def create_filters() -> Filters: ...


def load_filter(filters: Filters, path: bytes, /) -> str:
    """Returns a note for the user, or an empty one."""


def load_filter_text(filters: Filters, path: bytes, text: bytes, /) -> None: ...
def known_filters(filters: Filters, /) -> list[tuple[bytes, bytes]]: ...
def parse_chain(filters: Filters, spec: str, /) -> Chain: ...
def load_chain(filters: Filters, path: bytes | None, name: str | None, /) -> Chain: ...
def format_spec(chain: Chain, /) -> str: ...
def format_config(chain: Chain, name: str, /) -> str: ...


def loaded_filters(chain: Chain, /) -> list[tuple[int, bytes, bytes]]:
    """Each stage whose filter is not built in, with that filter's path and text."""


def read_stages(chain: Chain, /) -> list[StageFacts]: ...
def input_names(chain: Chain, /) -> list[str]: ...
def with_value(chain: Chain, stage: int, key: str, text: str, /) -> Chain: ...
def with_stages(chain: Chain, filters: Filters, spec: str, /) -> Chain: ...
def without_stage(chain: Chain, stage: int, /) -> Chain: ...
def check_size(width: int, height: int, /) -> None: ...
def create_context(devices: str, threads: int, /) -> Context: ...


def describe_result(chain: Chain, source: Operand, inputs: Inputs, /) -> tuple[str, int, int, bool]:
    """The format, width and height, and whether it is opaque."""


def run(context: Context, chain: Chain, source: Operand, inputs: Inputs, destination: Operand,
        stream: int, asynchronous: bool, /) -> None: ...


def find_objects(context: Context, mask: Operand, values: Inputs, stream: int, /) -> bytes: ...
