// The single words of scenario files and command lines, read and written.
#ifndef UDONSIM_WORDS_H
#define UDONSIM_WORDS_H

#include <udonsim/config.h>
#include <udonsim/error.h>

bool us_read_duration(const char *word, UsTime *duration, UsError *error); // At most a day.
bool us_read_seed(const char *word, uint64_t *seed, UsError *error);       // Decimal or 0x hex.
bool us_read_integer(const char *word, int64_t min, int64_t max, int64_t *number, UsError *error);
bool us_read_setting(const UsSetting *setting, const char *word, int64_t *value, UsError *error);
// `words` ends with null, and `what` names them in the error.
bool us_read_choice(const char *word, const char *const *words, const char *what, uint32_t *index,
                    UsError *error);

void us_text_add_seconds(UsText *text, UsTime time);      // 1.05s
void us_text_add_duration(UsText *text, UsTime duration); // 50ms, or seconds if it is long.
void us_text_add_setting(UsText *text, const UsSetting *setting, int64_t value);
// Quoted only if it would not read back as one word.
void us_text_add_word(UsText *text, const char *word);

bool us_is_utf8(const char *text);

#endif
