#include "lab/http/replies.h"

#include "lab/platform/path.h"
#include "lab/text/files/built_in.h"

#include <string.h>

const char *us_http_header(struct MHD_Connection *connection, const char *name) {
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

enum MHD_Result us_http_send(struct MHD_Connection *connection, us_http_reply reply) {
    const char *const headers[][2] = {{"Content-Type", reply.type},
                                      {"Cache-Control", "no-store"},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"Referrer-Policy", "no-referrer"},
                                      {"Content-Security-Policy",
                                       "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
                                       "style-src 'self' 'unsafe-inline'; img-src data:; "
                                       "connect-src 'self'; base-uri 'none'; form-action 'none'"}};
    struct MHD_Response *response = MHD_create_response_from_buffer(
        reply.content.length, (void *)reply.content.bytes, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    for (int i = 0; i < US_COUNT(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    if (reply.unframed)
        MHD_add_response_header(response, "X-Frame-Options", "DENY");
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

us_http_reply us_http_file(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".wasm", "application/wasm"}};
    us_span content = us_built_in(strncmp(path, "/web/", 5) == 0 ? path + 1 : "");
    for (int i = 0; content.bytes && i < US_COUNT(types); i++)
        if (us_has_extension(path, types[i][0]))
            return (us_http_reply){200, types[i][1], content, false};
    return (us_http_reply){0};
}
