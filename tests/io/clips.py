"""Makes tiny videos with ffmpeg, and asks ffprobe about them."""

import json

import numpy as np

H264 = ("-c:v", "libx264", "-preset", "veryfast", "-pix_fmt", "yuv420p")
# Frames 1/50 s apart, with a pause after every fifth.
UNEVEN = ("-vf", "settb=1/600,setpts=12*N+70*floor(N/5)", "-vsync", "passthrough",
          "-enc_time_base", "1/600")


class Clips:
    def __init__(self, tool, folder):
        self.tool = tool
        self.folder = folder

    def ffmpeg(self, *arguments):
        return self.tool("ffmpeg", "-v", "error", "-nostdin", "-y", *arguments)

    def make(self, name, *options, frames=12, size="64x48", sound=None):
        """A moving pattern at 25 frames a second. `sound` names a codec."""
        tone = ("-f", "lavfi", "-i", f"sine=d={frames / 25}", "-c:a", sound) if sound else ()
        self.ffmpeg("-f", "lavfi", "-i", f"testsrc=s={size}:r=25:d={frames / 25}", *tone,
                    "-threads", 1, *(options or H264), name)
        return self.folder / name

    def make_all(self, outputs, frames=12):
        """Makes several, by their names and options, since ffmpeg is slow to start."""
        self.ffmpeg("-f", "lavfi", "-i", f"testsrc=s=64x48:r=25:d={frames / 25}",
                    *[word for name, options in outputs.items()
                      for word in ("-threads", 1, *options, name)])

    def store(self, name, planes, pixel_format, size, *options):
        """Keeps these bytes exactly, as frames of that format."""
        (self.folder / "planes").write_bytes(planes.tobytes())
        self.ffmpeg("-f", "rawvideo", "-pix_fmt", pixel_format, "-s", size, "-i", "planes",
                    "-c:v", "ffv1", *options, name)

    def pixels(self, name, pixel_format="rgb24", dtype="u1"):
        """All that ffmpeg decodes, in one row."""
        return np.frombuffer(self.ffmpeg("-i", name, "-vsync", "passthrough", "-f", "rawvideo",
                                         "-pix_fmt", pixel_format, "-"), dtype)

    def probe(self, name):
        """The video's stream and the sound's or None, each with the `times` of its frames."""
        found = json.loads(self.tool(
            "ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_entries",
            "format=duration:frame=stream_index,best_effort_timestamp_time", name))
        streams = {}
        for stream in found["streams"]:
            stream["times"] = [float(frame.get("best_effort_timestamp_time", "nan"))
                               for frame in found["frames"]
                               if frame["stream_index"] == stream["index"]]
            stream["length"] = float(found["format"].get("duration", "nan"))
            streams[stream["codec_type"]] = stream
        return streams["video"], streams.get("audio")
