#include "client/model/yaml_json.h"

#include "support/testing.h"

#include <stdbool.h>
#include <string.h>
#include <yaml.h>

static json_t *convert_scalar(const yaml_node_t *node) {
    const char *text = (const char *)node->data.scalar.value;
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    bool is_number = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && *text && !*end;
    return is_number ? json_integer(number) : json_string(text);
}

static json_t *convert(yaml_document_t *document, const yaml_node_t *node) {
    if (node->type == YAML_SCALAR_NODE) {
        return convert_scalar(node);
    }
    if (node->type == YAML_SEQUENCE_NODE) {
        json_t *list = json_array();
        for (yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
             item++) {
            json_array_append_new(list, convert(document, yaml_document_get_node(document, *item)));
        }
        return list;
    }
    json_t *map = json_object();
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        REQUIRE(key->type == YAML_SCALAR_NODE, "a YAML key is not text");
        json_object_set_new(map, (const char *)key->data.scalar.value,
                            convert(document, yaml_document_get_node(document, pair->value)));
    }
    return map;
}

json_t *yaml_to_json(const char *text) {
    yaml_parser_t parser;
    yaml_document_t document;
    assert_true(yaml_parser_initialize(&parser));
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    REQUIRE(yaml_parser_load(&parser, &document) && yaml_document_get_root_node(&document), "bad YAML: %s",
            parser.problem ? parser.problem : "it is empty");
    json_t *value = convert(&document, yaml_document_get_root_node(&document));
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    return value;
}
