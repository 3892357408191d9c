#include "game/glsl/condition.h"

#include <string.h>

#define DEEPEST 100

struct evaluator {
    const struct code *code;
    size_t at;
    bool failed;
};

static int precedence(const struct token *token) {
    static const char *const levels[][4] = {
        {"||"},       {"&&"},     {"|"},          {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="},
        {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
    for (size_t level = 0; level < COUNT_OF(levels); level++)
        for (size_t i = 0; i < COUNT_OF(*levels) && levels[level][i]; i++)
            if (token_is(token, levels[level][i]))
                return (int)level + 1;
    return 0;
}

/* Operands have 32 bits, as in GLSL, so nothing here overflows. */
static int64_t apply(const char *mark, int64_t a, int64_t b) {
    bool doubled = mark[1] == mark[0], or_equal = mark[1] == '=';
    switch (mark[0]) {
    case '|':
        return doubled ? a || b : a | b;
    case '&':
        return doubled ? a && b : a & b;
    case '^':
        return a ^ b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return doubled ? a * ((int64_t)1 << (b & 31)) : a < b + or_equal;
    case '>':
        return doubled ? a >> (b & 31) : a > b - or_equal;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        return !b ? 0 : mark[0] == '/' ? a / b : a % b;
    }
}

static int32_t evaluate(struct evaluator *evaluator, int least, int depth);

static int64_t operand(struct evaluator *evaluator, int depth) {
    const struct token *token = code_at(evaluator->code, evaluator->at++);
    if (token->kind == TOKEN_WORD || token->kind == TOKEN_NUMBER)
        return token->kind == TOKEN_WORD ? 0 : (int32_t)strtoull(token->text, NULL, 0);
    evaluator->failed =
        evaluator->failed || depth > DEEPEST || strlen(token->text) != 1 || !strchr("(+-!~", *token->text);
    if (evaluator->failed)
        return 0;
    if (token_is(token, "(")) {
        int32_t inside = evaluate(evaluator, 1, depth + 1);
        evaluator->failed = evaluator->failed || !code_is(evaluator->code, evaluator->at++, ")");
        return inside;
    }
    int64_t value = operand(evaluator, depth + 1);
    return token_is(token, "-")   ? -value
           : token_is(token, "!") ? !value
           : token_is(token, "~") ? ~value
                                  : value;
}

static int32_t evaluate(struct evaluator *evaluator, int least, int depth) {
    int32_t value = (int32_t)operand(evaluator, depth);
    for (int level;
         !evaluator->failed && (level = precedence(code_at(evaluator->code, evaluator->at))) >= least;) {
        const char *mark = code_at(evaluator->code, evaluator->at++)->text;
        value = (int32_t)apply(mark, value, evaluate(evaluator, level + 1, depth + 1));
    }
    return value;
}

bool condition_evaluate(const struct code *expression, int64_t *value) {
    struct evaluator evaluator = {.code = expression};
    *value = evaluate(&evaluator, 1, 0);
    return !evaluator.failed && evaluator.at == expression->count;
}
