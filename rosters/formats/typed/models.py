"""Which model type a member's line means."""

from rosters.formats.placing import Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.heads import Head
from rosters.formats.typed.tokens import Token
from rosters.formats.typed.vocabulary import Vocabulary
from rules.engine.datasheet import Datasheet
from rules.engine.entries import ModelEntry
from rules.engine.names import fold


class ModelFinder:
    def __init__(self, placer: Placer, quotes: Quotes, vocabulary: Vocabulary) -> None:
        self.placer = placer
        self.quotes = quotes
        self.vocabulary = vocabulary
        self.army = vocabulary.army

    def meant_by(self, where: str, head: Head, tokens: list[Token]) -> ModelEntry | None:
        """Return the model type that the line means. Its wargear may tell apart those that its words do not."""
        typed = head.typed or self.quotes.text(head.line)
        fitting = self._able_to_have(head.models, tokens)
        if not fitting and head.models and fold(typed) != fold(head.models[0].name):
            # A Gunner with a heavy weapon is a Heavy Gunner.
            fitting = self._able_to_have(self.vocabulary.models_ending_in(typed), tokens)
        fitting = fitting or head.models
        if len(fitting) > 1:
            answer = self.placer.ask(where, typed, "one model", [model.name for model in fitting])
            return next((model for model in fitting if model.name == answer), None)
        if fitting and fitting[0] not in self.vocabulary.models.exactly(typed):
            self.placer.remark(f'"{typed}" is read as {fitting[0].name}.')
        found = fitting[0] if fitting else self.placer.model(typed, where)
        return found if isinstance(found, ModelEntry) else None

    def _able_to_have(self, models: list[ModelEntry], tokens: list[Token]) -> list[ModelEntry]:
        return [model for model in models if self._can_have(self.army.datasheet(model.key, upgraded=True), tokens)]

    def _can_have(self, datasheet: Datasheet, tokens: list[Token]) -> bool:
        for token in tokens:
            items = self.vocabulary.items.exactly(token.text) if token.kind == "name" else []
            reach = [item.key in datasheet.within_reach or self.placer.is_given(datasheet, item) for item in items]
            if reach and not any(reach):
                return False
        return True
