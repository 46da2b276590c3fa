// Downloads of text and images. One starts and never ends, as on a very slow line.
#include "model/udon/externs/scene.h"

static UdonValue start(UdonCall *call) {
    do_nothing(call);
    return construct(call);
}

static const UdonCaveat never_ends = {UDON_APPROXIMATE, "downloads",
                                      .text = "a download never finishes"};

static const UdonRow text_rows[] = {{"LoadUrl", "o?e", .run = do_nothing, .caveat = &never_ends}};

static const UdonRow image_rows[] = {
    {"ctor", ">@", .run = construct},
    {"DownloadImage", ".o*>e", .run = start, .caveat = &never_ends},
    {"get_State", ".", .run = give_default, .caveat = &never_ends},
    {"get_Progress", ".", .run = give_default, .caveat = &never_ends},
    INERT_ROW("Dispose", "."),
};

const UdonTable download_tables[] = {
    {"VRCSDK3StringLoadingVRCStringDownloader", UDON_ROWS(text_rows)},
    {"VRCSDK3ImageVRCImageDownloader VRCSDK3ImageIVRCImageDownload", UDON_ROWS(image_rows)},
    {0}};
