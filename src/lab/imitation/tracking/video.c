/* ffmpeg writes YUV4MPEG2: a line that gives the size and the rate, and then a line and three
 * planes for each frame. It evens out a rate that varies, and turns a phone's video the right way
 * up. A slight blur takes out the grain. */
#include "lab/imitation/tracking/video.h"

#include "lab/platform/files.h"
#include "lab/text/text.h"
#include "runtime/base/maths.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 8192, LINE_SIZE = 400 };

static long number_after(const char *line, const char *mark) {
    const char *found = line ? strstr(line, mark) : NULL;
    return found ? strtol(found + strlen(mark), NULL, 10) : 0;
}

/* At the end of ffmpeg's output. It skips what is damaged and still succeeds, so any complaint is a
 * failure: frames would be missing or wrong. */
static bool check_end(us_video *video, us_error *error) {
    char line[LINE_SIZE] = "";
    bool succeeded = us_tool_wait(&video->ffmpeg);
    if (fseek(video->ffmpeg.errors, 0, SEEK_SET) != 0 ||
        !fgets(line, sizeof line, video->ffmpeg.errors))
        line[0] = '\0';
    line[strcspn(line, "\r\n")] = '\0';
    video->ended = true;
    return (succeeded && !*line && video->frames > 0) ||
           US_FAIL(error, "%s: is no video, or is damaged; ffmpeg says: %s", video->path,
                   *line ? line : "nothing");
}

bool us_video_open(us_video *video, const char *path, us_error *error) {
    char line[LINE_SIZE];
    us_text source = {0};
    FILE *file = us_open_to_read(path);
    if (!file)
        return us_cannot_read(path, error);
    fclose(file);
    video->path = path;
    /* So that neither the name nor a playlist in the file can lead to the network. */
    us_text_print(&source, "file:%s", path);
    const char *const words[] = {
        "ffmpeg",
        "-nostdin",
        "-v",
        "error",
        "-protocol_whitelist",
        "file",
        "-i",
        us_text_string(&source),
        "-map",
        "0:v:0",
        "-vf",
        "scale=out_color_matrix=bt601:out_range=tv,format=yuv444p,avgblur=2",
        "-f",
        "yuv4mpegpipe",
        "-",
        NULL};
    bool ok = us_text_check(&source, error) && (us_tool_start(&video->ffmpeg, words, error) ||
                                                US_FAIL_AT(error, "reading a video needs ffmpeg"));
    us_text_free(&source);
    if (!ok || !fgets(line, sizeof line, video->ffmpeg.output))
        return ok && check_end(video, error);
    long width = number_after(line, " W"), height = number_after(line, " H"),
         seconds = number_after(strstr(line, " F"), ":");
    video->frame_rate = seconds > 0 ? (double)number_after(line, " F") / (double)seconds : 0;
    if (US_MIN(width, height) < 1 || US_MAX(width, height) > LONGEST_SIDE || video->frame_rate <= 0)
        return US_FAIL(error, "%s: its frames must be up to %d pixels a side, at a known rate",
                       path, LONGEST_SIDE);
    video->width = (int)width;
    video->height = (int)height;
    return (video->planes = us_alloc((size_t)(width * height), 3, error)) != NULL;
}

bool us_video_read(us_video *video, us_error *error) {
    char line[LINE_SIZE];
    size_t size = (size_t)video->width * video->height * 3;
    if (!fgets(line, sizeof line, video->ffmpeg.output) ||
        fread(video->planes, 1, size, video->ffmpeg.output) != size)
        return check_end(video, error);
    video->frames++;
    return true;
}

void us_video_close(us_video *video) {
    us_tool_end(&video->ffmpeg);
    free(video->planes);
}
