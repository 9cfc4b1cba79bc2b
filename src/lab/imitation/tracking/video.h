/* The frames of a video file, which ffmpeg decodes. */
#pragma once

#include "lab/platform/tool.h"

/* Starts as {0}. */
typedef struct us_video {
    const char *path;
    int width, height;
    double frame_rate;
    uint8_t *planes; /* Of the last frame: Y, Cb and Cr, each whole, as in BT.601. */
    int frames;      /* Read so far. */
    bool ended;
    us_tool ffmpeg;
} us_video;

/* Close it even after a failure. */
bool us_video_open(us_video *video, const char *path, us_error *error);

/* Reads a frame, or sets `ended`. */
bool us_video_read(us_video *video, us_error *error);

void us_video_close(us_video *video);
