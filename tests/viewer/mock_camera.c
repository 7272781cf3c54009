/* With LD_PRELOAD, this makes the file $MOCK_CAMERA pass for a Video4Linux camera. The file holds
 * two 64x48 frames of YUYV, each padded to 64 KB, which the program maps as the device's buffers.
 * They are given in turn, 50 a second. Emptying $MOCK_CAMERA.plug unplugs the camera. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>

enum { WIDTH = 64, HEIGHT = 48, FRAME_BYTES = 2 * WIDTH * HEIGHT, BUFFERS = 2, SPACING = 1 << 16 };

#define NEXT(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static const char *camera_path(void)
{
    const char *path = getenv("MOCK_CAMERA");
    return path ? path : "";
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int stat64(const char *path, struct stat64 *facts)
{
    const int result = NEXT(stat64)(path, facts);
    if (result == 0 && strcmp(path, camera_path()) == 0) {
        facts->st_mode = S_IFCHR | 0666;
        facts->st_rdev = makedev(81, 0);
    }
    return result;
}

static int refuse(int cause)
{
    errno = cause;
    return -1;
}

static int give_frame(struct v4l2_buffer *buffer)
{
    static long last_tick;
    static unsigned given;
    char plug[4096];
    struct stat64 facts;
    snprintf(plug, sizeof plug, "%s.plug", camera_path());
    if (stat64(plug, &facts) == 0 && facts.st_size == 0) {
        return refuse(ENODEV);
    }
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const long tick = now.tv_sec * 50 + now.tv_nsec / 20000000;
    if (tick == last_tick) {
        return refuse(EAGAIN);
    }
    last_tick = tick;
    buffer->index = given++ % BUFFERS;
    buffer->bytesused = FRAME_BYTES;
    buffer->timestamp = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

static int answer(unsigned request, void *data)
{
    struct v4l2_buffer *buffer = data;
    switch (request) {
    case VIDIOC_QUERYCAP:
        *(struct v4l2_capability *)data =
            (struct v4l2_capability){.capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING};
        return 0;
    case VIDIOC_G_FMT:
    case VIDIOC_S_FMT:
        ((struct v4l2_format *)data)->fmt.pix =
            (struct v4l2_pix_format){WIDTH, HEIGHT, V4L2_PIX_FMT_YUYV, .field = V4L2_FIELD_NONE};
        return 0;
    case VIDIOC_REQBUFS:
        ((struct v4l2_requestbuffers *)data)->count = BUFFERS;
        return 0;
    case VIDIOC_QUERYBUF:
        buffer->length = FRAME_BYTES;
        buffer->m.offset = buffer->index * SPACING;
        return 0;
    case VIDIOC_DQBUF:
        return give_frame(buffer);
    case VIDIOC_G_INPUT:
        *(int *)data = 0;
        return 0;
    case VIDIOC_ENUMINPUT:
    case VIDIOC_QBUF:
    case VIDIOC_STREAMON:
    case VIDIOC_STREAMOFF:
        return 0;
    default:
        return refuse(ENOTTY);
    }
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int ioctl(int descriptor, unsigned long request, ...)
{
    va_list rest;
    va_start(rest, request);
    void *data = va_arg(rest, void *);
    va_end(rest);
    return _IOC_TYPE(request) == 'V' ? answer((unsigned)request, data)
                                     : NEXT(ioctl)(descriptor, request, data);
}
