// Compiles a pattern. Jumps are relative, so a piece of the program can be moved or repeated.
#include "model/udon/externs/dotnet/regex.h"

enum {
    STEPS_MAX = 20000,
    NESTING_MAX = 50,
    UNBOUNDED = INT32_MAX
};

typedef struct Compiler {
    UdonCall *call;
    Regex *regex;
    int64_t at;
    int32_t registers;
    int32_t depth;
} Compiler;

static void need(const Compiler *compiler, bool condition) {
    if (!condition) {
        udon_unsupported(compiler->call, "a regular expression is not understood at character %lld",
                         (long long)compiler->at);
    }
}

static int32_t peek(const Compiler *compiler) {
    const UdonString pattern = compiler->regex->pattern;
    return compiler->at < pattern.length ? pattern.chars[compiler->at] : -1;
}

static int32_t next(Compiler *compiler) {
    const int32_t c = peek(compiler);
    need(compiler, c >= 0);
    compiler->at++;
    return c;
}

static bool take(Compiler *compiler, char c) {
    return peek(compiler) == c && next(compiler) == c;
}

static bool is_one_of(int32_t c, const char *set) {
    return c > 0 && c < 128 && strchr(set, c) != NULL;
}

static int32_t here(const Compiler *compiler) {
    return (int32_t)compiler->regex->steps.count;
}

static void emit(Compiler *compiler, RegexOperation operation, int32_t a, int32_t b) {
    need(compiler, here(compiler) < STEPS_MAX);
    udon_charge(compiler->call, 1);
    US_PUSH(udon_arena(compiler->call), compiler->regex->steps, ((RegexStep){operation, a, b}));
}

static int32_t new_register(Compiler *compiler) {
    need(compiler, compiler->registers < REGEX_REGISTERS);
    return compiler->registers++;
}

typedef struct Piece {
    const RegexStep *steps;
    int32_t count;
} Piece;

// Takes the steps from `start` on out of the program.
static Piece cut(Compiler *compiler, int32_t start) {
    Piece piece = {NULL, here(compiler) - start};
    if (piece.count > 0) {
        piece.steps = us_copy(udon_arena(compiler->call), compiler->regex->steps.items + start,
                              (size_t)piece.count * sizeof(RegexStep));
    }
    compiler->regex->steps.count = (uint32_t)start;
    return piece;
}

static void paste(Compiler *compiler, Piece piece) {
    for (int32_t i = 0; i < piece.count; i++) {
        emit(compiler, piece.steps[i].operation, piece.steps[i].a, piece.steps[i].b);
    }
}

static int32_t escaped_char(Compiler *compiler) {
    static const char letters[] = "ntrfv";
    const int32_t c = next(compiler);
    if (c == 'x' || c == 'u') {
        int32_t code = 0;
        for (int32_t i = c == 'x' ? 2 : 4; i > 0; i--) {
            need(compiler, udon_hex_digit((uint16_t)peek(compiler)) < 16);
            code = code * 16 + udon_hex_digit((uint16_t)next(compiler));
        }
        return code;
    }
    need(compiler, is_one_of(c, "ntrfv !\"#$%&'()*+,-./:;=>?@[\\]^`{|}~"));
    return is_one_of(c, letters) ? "\n\t\r\f\v"[strchr(letters, c) - letters] : c;
}

static void member(Compiler *compiler, bool in_brackets) {
    const bool escaped = take(compiler, '\\');
    if (escaped && is_one_of(peek(compiler), "dswDSW")) {
        emit(compiler, REGEX_CLASS, next(compiler), 0);
        return;
    }
    const int32_t first = escaped ? escaped_char(compiler) : next(compiler);
    int32_t last = first;
    if (in_brackets && take(compiler, '-')) {
        need(compiler, peek(compiler) != '[');
        if (peek(compiler) == ']') {
            emit(compiler, REGEX_RANGE, '-', '-');
        } else {
            last = take(compiler, '\\') ? escaped_char(compiler) : next(compiler);
        }
    }
    need(compiler, first <= last);
    emit(compiler, REGEX_RANGE, first, last);
}

static void set(Compiler *compiler) {
    const int32_t start = here(compiler);
    const bool in_brackets = take(compiler, '[');
    const bool any = !in_brackets && take(compiler, '.');
    emit(compiler, REGEX_SET, 0, any || (in_brackets && take(compiler, '^')));
    if (!any) {
        do {
            member(compiler, in_brackets);
        } while (in_brackets && !take(compiler, ']'));
    } else if ((compiler->regex->options & REGEX_SINGLELINE) == 0) {
        emit(compiler, REGEX_RANGE, '\n', '\n');
    }
    compiler->regex->steps.items[start].a = here(compiler) - start - 1;
}

static void alternatives(Compiler *compiler);

static void group(Compiler *compiler) {
    const int32_t start = here(compiler);
    const int32_t kind = take(compiler, '?') ? next(compiler) : '(';
    need(compiler, is_one_of(kind, "(:=!") && compiler->regex->group_count < REGEX_GROUPS_MAX);
    const int32_t number = kind == '(' ? compiler->regex->group_count++ : 0;
    const int32_t mark = kind == '(' ? new_register(compiler) : kind == '!';
    if (kind != ':') {
        emit(compiler, kind == '(' ? REGEX_MARK : REGEX_LOOK, mark, mark);
    }
    alternatives(compiler);
    need(compiler, take(compiler, ')'));
    if (kind == '(') {
        emit(compiler, REGEX_CAPTURE, number, mark);
    } else if (kind != ':') {
        emit(compiler, REGEX_ACCEPT, 0, 0);
        compiler->regex->steps.items[start].a = here(compiler) - start;
    }
}

static void atom(Compiler *compiler) {
    const int64_t start = compiler->at;
    need(compiler, !is_one_of(peek(compiler), "*+?{"));
    if (take(compiler, '(')) {
        group(compiler);
    } else if (is_one_of(peek(compiler), "^$") ||
               (take(compiler, '\\') && is_one_of(peek(compiler), "AZzbB"))) {
        emit(compiler, REGEX_ANCHOR, next(compiler), 0);
    } else {
        compiler->at = start;
        set(compiler);
    }
}

static int32_t number(Compiler *compiler) {
    int32_t value = 0;
    do {
        need(compiler, is_one_of(peek(compiler), "0123456789") && value < STEPS_MAX);
        value = value * 10 + next(compiler) - '0';
    } while (!is_one_of(peek(compiler), ",}"));
    return value;
}

static void emit_choice(Compiler *compiler, bool lazy, int32_t skip) {
    emit(compiler, REGEX_SPLIT, lazy ? skip : 1, lazy ? 1 : skip);
}

static void quantifier(Compiler *compiler, int32_t start) {
    const int32_t sign = next(compiler);
    const int32_t least = sign == '{' ? number(compiler) : sign == '+';
    int32_t most = sign == '?' ? 1 : UNBOUNDED;
    if (sign == '{') {
        most = !take(compiler, ',') ? least : peek(compiler) == '}' ? UNBOUNDED : number(compiler);
        need(compiler,
             take(compiler, '}') && least <= most && (most < STEPS_MAX || most == UNBOUNDED));
    }
    const bool lazy = take(compiler, '?');
    const Piece piece = cut(compiler, start);
    for (int32_t i = 0; i < (most == UNBOUNDED ? least : most); i++) {
        if (i >= least) {
            emit_choice(compiler, lazy, (most - i) * (piece.count + 1));
        }
        paste(compiler, piece);
    }
    if (most == UNBOUNDED) {
        const int32_t mark = new_register(compiler);
        emit_choice(compiler, lazy, piece.count + 4);
        emit(compiler, REGEX_MARK, mark, 0);
        paste(compiler, piece);
        emit(compiler, REGEX_STALLED, mark, 2);
        emit(compiler, REGEX_JUMP, -piece.count - 3, 0);
    }
}

static void alternatives(Compiler *compiler) {
    need(compiler, ++compiler->depth < NESTING_MAX);
    const int32_t start = here(compiler);
    while (peek(compiler) >= 0 && !is_one_of(peek(compiler), "|)")) {
        const int32_t atom_start = here(compiler);
        atom(compiler);
        if (is_one_of(peek(compiler), "*+?{")) {
            quantifier(compiler, atom_start);
        }
    }
    if (take(compiler, '|')) {
        const Piece first = cut(compiler, start);
        emit_choice(compiler, false, first.count + 2);
        paste(compiler, first);
        const int32_t jump = here(compiler);
        emit(compiler, REGEX_JUMP, 0, 0);
        alternatives(compiler);
        compiler->regex->steps.items[jump].a = here(compiler) - jump;
    }
    compiler->depth--;
}

const Regex *regex_compile(UdonCall *call, UdonString pattern, int64_t options) {
    Regex *regex = US_NEW(udon_arena(call), Regex, 1);
    *regex = (Regex){.pattern = pattern, .options = options, .group_count = 1};
    Compiler compiler = {.call = call, .regex = regex, .registers = 2 * REGEX_GROUPS_MAX};
    need(&compiler, (options & ~(REGEX_IGNORE_CASE | REGEX_MULTILINE | REGEX_COMPILED |
                                 REGEX_SINGLELINE | REGEX_CULTURE_INVARIANT)) == 0);
    udon_charge(call, pattern.length);
    alternatives(&compiler);
    need(&compiler, peek(&compiler) < 0);
    emit(&compiler, REGEX_ACCEPT, 0, 0);
    return regex;
}
