"""Reads and runs the part of Skript's language that packgen writes. It refuses any line that it does not know.

It follows Skript's source, in both eras: up to 2.14 a message is a string, and every string has its colour codes
replaced as it is read; from 2.15 a message is a component, which a string becomes by having its codes obeyed.
"""
import re

STRING = r'"(?:[^"%]|""|%%)*"'
VARIABLE = r"\{_\w+(?:::\d+|::\*)?\}"
EVENTS = {"chat", "join", "command", "sign change", "book edit", "book sign", "inventory click"}
OF_EVENT = r"player|message|full command|line [1-4]|pages of event-item|anvil text input of event-inventory"
VALUE = rf"(?:(?:concatenate |raw |length of )?(?:{STRING}|{VARIABLE}|{OF_EVENT})|\d+|true|false)"
CALL = rf"packgen_refuses\(player, {VARIABLE}\)"
LINES = {
    "set": rf"set ({VARIABLE}|message) to ({VALUE})",
    "replace": rf"replace all ({STRING}) with ({STRING}) in ({VARIABLE}) with case sensitivity",
    "complete": rf"add ({VARIABLE}) to chat completions of player",
    "send": rf"send ({STRING}) to \{{_who\}}",
    "cancel": "cancel event",
    "return": "return (true|false)",
    "if_permission": rf"if ({VALUE}) (has|does not have) permission ({STRING}):",
    "if_unset": rf"if ({VARIABLE}) is not set:",
    "if_equal": rf"if ({VALUE}|{CALL}) (is|is not) ({VALUE}):",
    "else": "else:",
}


class Raw(str):
    pass


def coloured(text):
    return re.sub("&([0-9a-fk-or])", r"§\1", re.sub("<(white|red)>", "§f", text))


def read_block(lines, depth):
    block = []
    while lines and lines[0].startswith("    " * depth):
        line = lines.pop(0)[4 * depth:]
        [(kind, parts)] = [(kind, found.groups()) for kind, form in LINES.items()
                           if (found := re.fullmatch(form, line))]
        assert "{@" not in line
        body = read_block(lines, depth + 1) if line.endswith(":") else None
        assert body != [], line
        block.append((kind, parts, body))
    return block


class Script:
    def __init__(self, text, has_components=True):
        self.has_components, self.sections = has_components, {}
        lines = [line for line in text.split("\n") if line and not line.lstrip().startswith("#")]
        while lines:
            head = lines.pop(0)
            is_function = head == "local function packgen_refuses(who: player, old: text) :: boolean:"
            name = "function" if is_function else re.fullmatch("on (.*):", head)[1]
            assert (is_function or name in EVENTS) and name not in self.sections
            self.sections[name] = read_block(lines, 1)
            assert self.sections[name]

    def value(self, text, variables):
        word, _, rest = text.partition(" ")
        if text.startswith('"'):
            plain = text[1:-1].replace('""', '"').replace("%%", "%")
            return plain if self.has_components else coloured(plain)
        if word == "concatenate":
            parts = self.value(rest, variables)
            return "".join(parts) if isinstance(parts, list) else parts
        if word == "raw":
            plain = self.value(rest, variables)
            return Raw(plain) if self.has_components else plain.replace("§", "&")
        if word == "length":
            return str(len(self.value(rest.removeprefix("of "), variables)))
        if word == "packgen_refuses(player,":
            arguments = {"{_who}": self.event.get("player"), "{_old}": self.value(rest[:-1], variables)}
            return self.run(self.sections["function"], arguments)
        if text.endswith("::*}") and text not in variables:
            return [value for name, value in variables.items() if name.startswith(text[:-2])]
        if text.startswith("{"):
            return variables.get(text)
        return text if re.fullmatch(r"\d+|true|false", text) else self.event.get(text)

    def holds(self, kind, parts, variables):
        first = self.value(parts[0], variables)
        if kind == "if_unset":
            return first is None
        last = self.value(parts[2], variables)
        if kind == "if_permission":
            return (last in first) == (parts[1] == "has")
        return (first == last) == (parts[1] == "is")

    def run(self, block, variables):
        held = None
        for kind, parts, body in block:
            if body:
                held = not held if kind == "else" else self.holds(kind, parts, variables)
                if held and (result := self.run(body, variables)):
                    return result
            elif kind == "return":
                return parts[0]
            elif kind == "set" and parts[0] == "message":
                text = self.value(parts[1], variables)
                self.event["message"] = coloured(text) if self.has_components and type(text) is not Raw else text
            elif kind == "set":
                variables[parts[0]] = self.value(parts[1], variables)
            elif kind == "replace":
                old, new, text = (self.value(part, variables) for part in parts)
                variables[parts[2]] = text.replace(old, new)
            else:
                self.event[kind] = self.value(parts[0], variables) if parts else True

    def fire(self, name, permissions, values=()):
        """`permissions` are the player's, or None for the console. Returns what the event then holds."""
        self.event = {"player": permissions, **dict(values)}
        self.run(self.sections.get(name, []), {})
        return self.event

    def chat(self, text, *permissions):
        return self.fire("chat", permissions, {"message": text})["message"]

    def completions(self, *permissions):
        return sorted(self.fire("join", permissions).get("complete", []))
