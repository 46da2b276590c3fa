// Tells apart scenes that have one file name. A project may be checked out anywhere, so paths are
// compared from their ends: the more of its end two paths share, the more alike they are.
#include "reports/results/results.h"

#include <udonsim/file.h>

#include <string.h>

static const char *path_of(const UsModelResult *model) {
    return model->source[0] != '\0' ? model->source : model->name;
}

// How many of their last parts are the same.
static uint32_t likeness(const UsModelResult *left, const UsModelResult *right) {
    const char *a = path_of(left);
    const char *b = path_of(right);
    size_t i = strlen(a);
    size_t j = strlen(b);
    uint32_t parts = 0;
    for (; i > 0 && j > 0 && a[i - 1] == b[j - 1]; i--, j--) {
        parts += a[i - 1] == '/';
    }
    return parts + ((i == 0 || a[i - 1] == '/') && (j == 0 || b[j - 1] == '/'));
}

// The greatest likeness to `like` among the models other than `model`.
static uint32_t best_rival(const UsResults *results, const UsModelResult *model,
                           const UsModelResult *like) {
    uint32_t best = 0;
    for (uint32_t i = 0; i < results->models.count; i++) {
        const UsModelResult *rival = &results->models.items[i];
        const uint32_t parts = us_same(path_of(rival), path_of(model)) ? 0 : likeness(rival, like);
        best = parts > best ? parts : best;
    }
    return best;
}

bool us_are_counterparts(const UsResults *as, const UsModelResult *a, const UsResults *bs,
                         const UsModelResult *b) {
    const uint32_t parts = likeness(a, b);
    return us_same(path_of(a), path_of(b)) ||
           (parts > best_rival(as, a, b) && parts > best_rival(bs, b, a));
}

void us_give_titles(UsResults *results) {
    for (uint32_t i = 0; i < results->models.count; i++) {
        UsModelResult *model = &results->models.items[i];
        const char *path = path_of(model);
        const char *title = path + strlen(path);
        for (uint32_t left = best_rival(results, model, model); title > path; title--) {
            if (title[-1] == '/' && left-- == 0) {
                break;
            }
        }
        model->title = model->source[0] != '\0' ? title : model->name;
    }
}

const char *us_model_title(const UsModelResult *model) {
    return model->title != NULL ? model->title : us_path_name(path_of(model));
}
