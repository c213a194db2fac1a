"""An offer's values, while what its page says besides the title is being added."""

from dataclasses import dataclass, field

from fiex_pipeline.labelling.surroundings import CardContext
from fiex_pipeline.model.offer import Condition, Source, Value
from fiex_plugins.pack import Pack, SpecValue

_CONFIDENCE: dict[Source, float] = {"title": 0.95, "details": 0.9, "data": 0.9, "heading": 0.7}


@dataclass(slots=True)
class TitleDraft:
    title: str
    pack: Pack
    around: CardContext
    values: list[Value]  # but for the rest of the title
    details: str
    specs: dict[str, SpecValue] = field(default_factory=dict)  # those that the pack does not type
    condition: Condition | None = None

    def is_free(self, start: int, end: int) -> bool:
        """Whether no value has taken this part of the title."""
        return not any(v.source == "title" and v.start < end and start < v.end for v in self.values)

    def add(
        self, attribute: str, source: Source, text: str, extent: tuple[int, int], confidence: float = 0.0
    ) -> None:
        """A value in the title, or in another text, which then becomes a line of `details`."""
        offset = 0 if source == "title" else f"\n{self.details}\n".find(f"\n{text}\n")
        if offset < 0:
            self.details = f"{self.details}\n{text}" if self.details else text
            offset = len(self.details) - len(text)
        start, end = extent
        confidence = confidence or _CONFIDENCE[source]
        self.values.append(
            Value(attribute, text[start:end], offset + start, offset + end, confidence, source)
        )
