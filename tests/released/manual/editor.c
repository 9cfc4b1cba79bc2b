/* An editor's "playtest" button, through the lab. usage: editor LEVEL FOLDER */
#include <understudy/lab.h>

#include <stdio.h>

int main(int count, char **words) {
    us_error error = {"usage: editor LEVEL FOLDER"};
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = 100;
    if (count != 3 || !us_playtest_run(words[1], words[2], &settings, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("Report: %s/report.html\n", words[2]);
    return 0;
}
