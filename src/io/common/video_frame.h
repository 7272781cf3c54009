/* A page that is a frame of video: when it is shown, and what it belongs to. */
#ifndef IO_COMMON_VIDEO_FRAME_H
#define IO_COMMON_VIDEO_FRAME_H

/* Pages that have no times of their own are played, and written as video, at this rate. */
enum { USUAL_FRAMES_A_SECOND = 25 };

/* Zeroed for any other page. */
typedef struct video_frame {
    /* The open file, from which a video that is written takes its times, colours and sound. It
     * lasts until that file is closed. */
    const struct video_input *input;
    int number;      /* from 1 */
    double seconds;  /* since the first frame */
    double duration; /* until the next */
    double length;   /* of the whole video */
} video_frame;

#endif
