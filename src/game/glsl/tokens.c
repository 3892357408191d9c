#include "game/glsl/tokens.h"

#include "base/util/message.h"
#include "base/util/text.h"

#include <string.h>

#define DIGITS "0123456789"
#define BLANKS " \t\r\f\v"

struct scanner {
    const char *at, *file;
    char *texts; /* where the next token's text goes */
    int line;
    bool spaced, starts_line, in_directive;
    struct tokens tokens;
};

/* Joins the lines that a backslash continues. Their breaks follow the joined line, so that lines keep their
 * numbers. */
static char *joined(struct bytes source) {
    char *text = mem_alloc(source.size + 2, 1), *to = text;
    size_t owed = 0;
    for (size_t i = bytes_have(source, 0, "\xEF\xBB\xBF") ? 3 : 0; i <= source.size; i++) {
        size_t splice = bytes_have(source, i, "\\\n") ? 1 : bytes_have(source, i, "\\\r\n") ? 2 : 0;
        if (splice) {
            i += splice;
            owed++;
        } else if (i == source.size || source.data[i] == '\n' ||
                   (source.data[i] == '\r' && !bytes_have(source, i, "\r\n"))) {
            memset(to, '\n', owed + 1);
            to += owed + 1;
            owed = 0;
        } else {
            *to++ = source.data[i] ? (char)source.data[i] : ' ';
        }
    }
    return text;
}

static void add(struct scanner *scanner, enum token_kind kind, size_t length) {
    struct token token = {scanner->texts, scanner->file,   scanner->line,
                          kind,           scanner->spaced, scanner->starts_line};
    memcpy(scanner->texts, scanner->at, length);
    scanner->texts += length + 1;
    scanner->at += length;
    scanner->spaced = scanner->starts_line = false;
    APPEND(scanner->tokens.items, scanner->tokens.count, token);
}

static size_t word_length(const char *at) {
    const char *end = at;
    while (*end == '_' || (*end >= '0' && *end <= '9') || ((*end | 0x20) >= 'a' && (*end | 0x20) <= 'z'))
        end++;
    return (size_t)(end - at);
}

static size_t number_length(const char *at) {
    size_t length = word_length(at);
    while (at[length] == '.')
        length += 1 + word_length(at + length + 1);
    return length;
}

static size_t mark_length(const char *at) {
    static const char *const pairs[] = {"##", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (text_starts_with(at, pairs[i]))
            return 2;
    return 1;
}

static void end_line(struct scanner *scanner) {
    if (scanner->in_directive)
        add(scanner, TOKEN_END, 0);
    scanner->in_directive = false;
    scanner->starts_line = true;
}

static void skip_comment(struct scanner *scanner) {
    const char *at = scanner->at + 2;
    if (scanner->at[1] == '/')
        at += strcspn(at, "\n");
    for (; scanner->at[1] == '*' && *at && (at[0] != '*' || at[1] != '/'); at++) {
        scanner->line += *at == '\n';
        scanner->starts_line = scanner->starts_line || (*at == '\n' && !scanner->in_directive);
    }
    scanner->at = at + (*at == '*' ? 2 : 0);
    scanner->spaced = true;
}

/* Within a line, where a block comment counts as one. */
static void skip_blanks(struct scanner *scanner) {
    while (text_starts_with(scanner->at, "/*") || strspn(scanner->at, BLANKS)) {
        if (*scanner->at == '/')
            skip_comment(scanner);
        scanner->at += strspn(scanner->at, BLANKS);
        scanner->spaced = true;
    }
}

static void add_directive(struct scanner *scanner) {
    scanner->at++;
    skip_blanks(scanner);
    add(scanner, TOKEN_DIRECTIVE, word_length(scanner->at));
    scanner->in_directive = true;
    skip_blanks(scanner);
    const char *path = scanner->at;
    if (!token_is_import(&scanner->tokens.items[scanner->tokens.count - 1]) || (*path != '<' && *path != '"'))
        return;
    size_t length = 1 + strcspn(path + 1, *path == '<' ? ">\n" : "\"\n");
    if (path[length] != '\n') {
        scanner->spaced = true;
        add(scanner, TOKEN_PATH, length + 1);
        end_line(scanner); /* the client keeps the rest of the line as code */
    }
}

struct tokens tokens_scan(struct arena *arena, struct bytes source, const char *file) {
    char *text = joined(source);
    /* At worst each byte is a token with a zero after it, and a line break ends a directive. */
    struct scanner scanner = {text, file, arena_alloc(arena, source.size + 2, 2), 1, .starts_line = true};
    for (const char *at; *(at = scanner.at);) {
        if (*at == '\n') {
            end_line(&scanner);
            scanner.line++;
            scanner.at++;
        } else if (strchr(BLANKS, *at)) {
            scanner.spaced = true;
            scanner.at++;
        } else if (*at == '/' && (at[1] == '/' || at[1] == '*')) {
            skip_comment(&scanner);
        } else if (*at == '#' && scanner.starts_line) {
            add_directive(&scanner);
        } else if (strchr(DIGITS, *at) || (*at == '.' && at[1] && strchr(DIGITS, at[1]))) {
            add(&scanner, TOKEN_NUMBER, number_length(at));
        } else if (word_length(at)) {
            add(&scanner, TOKEN_WORD, word_length(at));
        } else {
            add(&scanner, TOKEN_MARK, mark_length(at));
        }
    }
    end_line(&scanner);
    free(text);
    return scanner.tokens;
}

const struct token *tokens_at(const struct tokens *tokens, size_t index) {
    static const struct token end = {.text = "", .kind = TOKEN_END};
    return index < tokens->count ? &tokens->items[index] : &end;
}

size_t tokens_directive_end(const struct tokens *tokens, size_t index) {
    while (tokens_at(tokens, index)->kind != TOKEN_END)
        index++;
    return index;
}

bool token_is(const struct token *token, const char *text) {
    return token->text[0] == text[0] && token->kind != TOKEN_DIRECTIVE && text_equal(token->text, text);
}

bool token_is_directive(const struct token *token, const char *name) {
    return token->kind == TOKEN_DIRECTIVE && text_equal(token->text, name);
}

bool token_is_import(const struct token *token) {
    return token_is_directive(token, "moj_import") || token_is_directive(token, "include");
}

int token_nesting(const struct token *token) {
    return (token_is_directive(token, "if") || token_is_directive(token, "ifdef") ||
            token_is_directive(token, "ifndef")) -
           token_is_directive(token, "endif");
}

size_t tokens_conditional_end(const struct tokens *tokens, size_t index) {
    for (int depth = 0; index < tokens->count; index++) {
        depth += token_nesting(&tokens->items[index]);
        if (!depth)
            return tokens_directive_end(tokens, index);
    }
    return tokens->count - 1;
}

void tokens_end_line(struct buffer *out) {
    /* A stray backslash must not come to join two lines. */
    if (out->size && out->data[out->size - 1] == '\\')
        buffer_add_char(out, ' ');
    if (out->size && out->data[out->size - 1] != '\n')
        buffer_add_char(out, '\n');
}

void token_print(struct buffer *out, const struct token *token, const char *text) {
    if (token->starts_line || token->kind == TOKEN_END)
        tokens_end_line(out);
    else if (token->spaced && out->size && out->data[out->size - 1] != '\n')
        buffer_add_char(out, ' ');
    buffer_add_string(out, token->kind == TOKEN_DIRECTIVE ? "#" : "");
    buffer_add_string(out, text);
}

bool glsl_fail(struct glsl_fault *fault, const struct token *at, bool is_certain, const char *message) {
    if (!fault->message)
        *fault = (struct glsl_fault){message, at->file, at->line, is_certain};
    return false;
}

const char *glsl_fault_place(struct arena *arena, const struct glsl_fault *fault) {
    if (!fault->file)
        return MESSAGE("the shader");
    return fault->line ? arena_format(arena, "%s:%d", fault->file, fault->line)
                       : arena_format(arena, "%s", fault->file);
}
