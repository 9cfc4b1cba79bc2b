#include "lab/levels/assimp/library.h"

#include "lab/platform/extras.h"

#ifdef US_ASSIMP
#define FIND(name) ((__typeof__(name) *)us_library_function(US_ASSIMP, #name))
#else
#define US_ASSIMP "it"
#define FIND(name) (name)
#endif

bool us_assimp_load(us_assimp *assimp, us_error *error) {
    /* An isolated task may not use the loader, and finds here what its thread found before. */
    static _Thread_local us_assimp found;
    if (!found.import)
        found = (us_assimp){FIND(aiCreatePropertyStore), FIND(aiSetImportPropertyInteger),
                            FIND(aiImportFileExWithProperties), FIND(aiGetErrorString),
                            FIND(aiReleaseImport)};
    *assimp = found;
    return (assimp->create_settings && assimp->set && assimp->import && assimp->last_error &&
            assimp->release) ||
           US_FAIL_AS(error, US_ERROR_SYSTEM,
                      "reading it needs assimp, and %s cannot be loaded; install that, or export "
                      "the scene as OBJ",
                      US_ASSIMP);
}
