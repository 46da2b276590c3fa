// Runs a compiled pattern. One trail holds both the choices not yet tried and the registers' old
// values, so that going back to a choice undoes everything since.
#include "model/udon/externs/dotnet/regex.h"

typedef struct Undo {
    const RegexStep *choice; // Null for a register.
    int64_t index;
    int64_t value; // The position to try the choice at, or the register's old value.
} Undo;

typedef struct Matcher {
    UdonCall *call;
    int64_t options;
    UdonString text;
    int64_t *registers;
    US_LIST(Undo) trail;
} Matcher;

static bool is_word(const Matcher *matcher, int64_t at) {
    const uint16_t c = at >= 0 && at < matcher->text.length ? matcher->text.chars[at] : ' ';
    return c == '_' || udon_is_digit(matcher->call, c) || udon_is_letter(matcher->call, c);
}

static bool is_member(const Matcher *matcher, RegexStep member, int64_t at) {
    const uint16_t c = matcher->text.chars[at];
    if (member.operation == REGEX_CLASS) {
        const int32_t letter = member.a | 0x20;
        return (letter == member.a) == (letter == 'd'   ? udon_is_digit(matcher->call, c)
                                        : letter == 's' ? udon_is_white(c)
                                                        : is_word(matcher, at));
    }
    bool found = c >= member.a && c <= member.b;
    for (int32_t upper = 0; upper < 2 && (matcher->options & REGEX_IGNORE_CASE) != 0; upper++) {
        const uint16_t other = udon_change_case(matcher->call, c, upper);
        found |= other >= member.a && other <= member.b;
    }
    return found;
}

static bool in_set(const Matcher *matcher, const RegexStep *set, int64_t at) {
    udon_charge(matcher->call, set->a);
    bool found = false;
    for (int32_t i = 1; i <= set->a && !found; i++) {
        found = is_member(matcher, set[i], at);
    }
    return found != set->b;
}

static bool at_anchor(const Matcher *matcher, int32_t anchor, int64_t at) {
    const UdonString text = matcher->text;
    const bool by_line =
        (matcher->options & REGEX_MULTILINE) != 0 && (anchor == '^' || anchor == '$');
    switch (anchor) {
    case '^':
    case 'A': return at == 0 || (by_line && text.chars[at - 1] == '\n');
    case '$':
    case 'Z':
        return at == text.length || (text.chars[at] == '\n' && (by_line || at + 1 == text.length));
    case 'z': return at == text.length;
    default: return (is_word(matcher, at - 1) != is_word(matcher, at)) == (anchor == 'b');
    }
}

static void remember(Matcher *matcher, Undo undo) {
    udon_reserve(matcher->call, sizeof undo);
    US_PUSH(udon_arena(matcher->call), matcher->trail, undo);
}

static void set_register(Matcher *matcher, int64_t index, int64_t value) {
    remember(matcher, (Undo){NULL, index, matcher->registers[index]});
    matcher->registers[index] = value;
}

static int64_t run(Matcher *matcher, const RegexStep *step, int64_t at);

// The next step, or null if this one fails.
static const RegexStep *advance(Matcher *matcher, const RegexStep *step, int64_t *at) {
    switch (step->operation) {
    case REGEX_SET:
        return *at < matcher->text.length && in_set(matcher, step, (*at)++) ? step + 1 + step->a
                                                                            : NULL;
    case REGEX_ANCHOR: return at_anchor(matcher, step->a, *at) ? step + 1 : NULL;
    case REGEX_SPLIT: remember(matcher, (Undo){step + step->b, 0, *at}); return step + step->a;
    case REGEX_MARK: set_register(matcher, step->a, *at); return step + 1;
    case REGEX_STALLED: return step + (matcher->registers[step->a] == *at ? step->b : 1);
    case REGEX_CAPTURE:
        set_register(matcher, 2 * step->a, matcher->registers[step->b]);
        set_register(matcher, 2 * step->a + 1, *at);
        return step + 1;
    case REGEX_LOOK: return (run(matcher, step + 1, *at) >= 0) != step->b ? step + step->a : NULL;
    default: return step + step->a;
    }
}

// Where the match ends, or -1. A match keeps only the registers' part of its trail.
static int64_t run(Matcher *matcher, const RegexStep *step, int64_t at) {
    const uint32_t base = matcher->trail.count;
    while (step != NULL && step->operation != REGEX_ACCEPT) {
        udon_charge(matcher->call, 1);
        step = advance(matcher, step, &at);
        while (step == NULL && matcher->trail.count > base) {
            const Undo undo = matcher->trail.items[--matcher->trail.count];
            step = undo.choice;
            *(step != NULL ? &at : &matcher->registers[undo.index]) = undo.value;
        }
    }
    uint32_t kept = base;
    for (uint32_t i = base; i < matcher->trail.count; i++) {
        matcher->trail.items[kept] = matcher->trail.items[i];
        kept += matcher->trail.items[i].choice == NULL;
    }
    matcher->trail.count = kept;
    return step != NULL ? at : -1;
}

bool regex_search(UdonCall *call, const Regex *regex, UdonString text, int64_t start,
                  int64_t *registers) {
    Matcher matcher = {
        .call = call, .options = regex->options, .text = text, .registers = registers};
    memset(registers, 0xff, REGEX_REGISTERS * sizeof *registers);
    for (; start <= text.length && registers[1] < 0; start++) {
        registers[1] = run(&matcher, regex->steps.items, start);
        registers[0] = start;
    }
    return registers[1] >= 0;
}
