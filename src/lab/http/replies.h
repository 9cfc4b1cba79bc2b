/* What the study's server and the studio's both do with libmicrohttpd. */
#pragma once

#include "lab/text/scan.h"

#include <microhttpd.h>

/* "" if the request has none. */
const char *us_http_header(struct MHD_Connection *connection, const char *name);

typedef struct us_http_reply {
    int status;
    const char *type;
    us_span content; /* It must last until the request is completed. */
    bool unframed;   /* No other page may show it in a frame. */
} us_http_reply;

/* With a policy that lets a page run only this server's scripts, and talk only to this server. */
enum MHD_Result us_http_send(struct MHD_Connection *connection, us_http_reply reply);

/* A page, script or style that is built in, by a path such as "/web/play/stage.js". Its status is 0
 * if there is none. */
us_http_reply us_http_file(const char *path);
