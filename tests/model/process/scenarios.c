#include "tests/support/scenarios.h"

#include "model/process/process.h"

Test(process, behaves_as_the_real_class) {
    expect_folder_passes(&process_model, SOURCE_DIR "/tests/model/process/scenarios");
}

Test(process, the_hardened_design_does_its_work) {
    expect_folder_passes(&process_model, SOURCE_DIR "/tests/model/process/hardened");
}

Test(process, the_corpus_witnesses_each_promise) {
    expect_folder_passes(&process_model, SOURCE_DIR "/corpus/process");
}
