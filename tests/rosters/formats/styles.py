"""Writing a roster as people do, in a style drawn at random."""

NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def plural(name):
    noun, of, rest = name.partition(" of ")
    return name if noun.endswith(("s", "z")) else f"{noun}s{of}{rest}"


class Style:
    """One writer's habits. Each is kept for a whole list, but for the shape of a member's line."""

    def __init__(self, random):
        self.random = random
        pick = random.choice
        self.bullet = pick(["", "", "- ", "* ", "• ", "💀 ", "> "])
        self.case = pick([str, str, str.lower, str.upper])
        self.joiner = pick([", ", ", ", " + ", " and ", "; ", " & ", " / "])
        self.with_gear = pick([": {}", " with {}", " w/ {}", " ({})", " - {}", " [{}]", ", {}", " {}", "\t{}", "\n    - {}"])
        self.price = pick(["", "", " - {} pts", " ({} pts)", " [{}]", " = {}", " {}pts", " ({} points)"])
        self.lists_kit = random.random() < 0.3
        self.is_short = random.random() < 0.3
        self.has_sections = random.random() < 0.3
        self.has_squad_headings = random.random() < 0.2

    def write(self, sheet):
        pick = self.random.choice
        limit = f"{sheet.limit}" if sheet.game.has_points else ""
        headings = ["{0}", "{0} 2026", "My {0} list:", "[12:03] Sam: {0}", "Faction: {0}", "**{0}**", "{0} by Sam"]
        headings += ["{0} - {1} pts", "{0} ({1} points)", "{1}pts {0}"] if limit else ["{0} Kill Team", "Kill Team: {0}"]
        lines = [pick(["", "", "Hi all!", "Hey, here's my list for Friday"]), pick(headings).format(sheet.list_name, limit)]
        for number, card in enumerate(sheet.cards):
            if self.has_sections and number < 2:
                lines.append(pick([("HQ", "Troops"), ("Leader:", "Operatives:"), ("== HQ ==", "== Troops ==")])[number])
            lines += self._member(card, sheet)
        if sheet.equipment:
            names = [self.case(line.name) for line in sheet.equipment]
            lines.append(pick([f"Equipment: {', '.join(names)}", "Equipment\n- " + "\n- ".join(names)]))
        lines.append(pick(["", "", "Thoughts?", f"Total: {sheet.points}", "Created with some app v2.1"]))
        return "\n".join(lines)

    def _member(self, card, sheet):
        price = self.price.format(card.points) if sheet.game.has_points else ""
        gear = [line.name for line in card.bought]
        if self.lists_kit:
            gear += [line.name for line in card.lines if line.source == "kit" and line.weapons]
        words = self.with_gear.format(self.case(self.joiner.join(gear))) if gear else ""
        first, newline, more = words.partition("\n")
        line = f"{self._who(card)}{first}{price}{newline}{more}"
        if self.has_squad_headings and card.count > 2:
            return [f"{self.bullet}{card.count}x {plural(card.model_name)}{price}", f"  • {card.count}x {card.model_name}{first}{newline}  {more}"]
        return [self.bullet + line]

    def _who(self, card):
        name = card.model_name.split()[-1] if self.is_short else card.model_name
        if card.title == "Upgraded":
            name = f"Upgraded {name}"
        one, several, count = self.case(name), self.case(plural(name)), card.count
        if count == 1:
            who = self.random.choice(["{0}", "{0}", "1x {0}", "1 {0}", "Vorx ({0})", "Vorx, {0}", '{0} "Vorx"']).format(one)
        else:
            shapes = ["{n}x {one}", "{n} {many}", "{n} x {many}", "{many} x{n}", "{one} x {n}", "{many} ({n})", "{n} - {many}"]
            shapes += ["{word} {many}", "{n} man {one} squad", "Squad of {n} {many}"]
            word = NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else count
            who = self.random.choice(shapes).format(n=count, one=one, many=several, word=word)
        if card.level:
            who += f", level {card.level}"
        if card.command:
            who += f", {card.command.name}"
        return who
