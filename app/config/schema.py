"""The base of everything that users write, with errors that say what is allowed."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic.fields import FieldInfo

from app.config.file_tracking import track_file
from app.errors import UserError, unknown_name_message

VERSION = 1
"""Of every stored format but recordings."""
_MOST_FAULTS = 8


def beside_its_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context or Path()
    try:
        given = folder / path.expanduser()
        track_file(given)
        given.exists()  # which raises for a name that is too long, or a folder that may not be entered
        return given.resolve()
    except (OSError, RuntimeError) as error:  # a deleted current folder, an unknown ~user, or links in a circle
        raise ValueError(f"{path} cannot be found: {error}") from None


UserPath = Annotated[Path, AfterValidator(beside_its_file)]
"""A path that is relative to the file that gives it."""


def is_whole(field: FieldInfo) -> bool:
    return int in (field.annotation, *get_args(field.annotation))


def bounds(field: FieldInfo) -> tuple[float, float] | None:
    found = {name: getattr(rule, name) for rule in field.metadata for name in ("ge", "le") if hasattr(rule, name)}
    return (found["ge"], found["le"]) if len(found) == 2 else None


def number_range(field: FieldInfo) -> str | None:
    ends = bounds(field)
    if not ends:
        return None
    kind = "whole number" if is_whole(field) else "number"
    return f"a {kind} from {ends[0]:,} to {ends[1]:,}"


def short_repr(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


class Model(BaseModel):
    """A table of a user's file, validated."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
    newest_version: ClassVar[int] = VERSION

    @classmethod
    def parse(cls, data: object, where: object, folder: Path | None = None, within: str = "") -> Self:
        """Validate `data`, which stands under the key `within` of `where`."""
        try:
            return cls.model_validate(data, context=folder)
        except ValidationError as error:
            raise UserError(explain(error, where, within)) from None

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            version = data.get("version")
            if "version" in cls.model_fields and isinstance(version, int | float) and version > cls.newest_version:
                raise ValueError(
                    f"version {version} is from a newer Pegpond. This one reads version {cls.newest_version}."
                )
            for key in data:
                if key not in cls.model_fields:
                    raise ValueError(
                        f"{unknown_name_message('key', key, cls.model_fields)} {cls.where_it_goes(key)}".rstrip()
                    )
        return data

    @classmethod
    def where_it_goes(cls, key: str) -> str:
        """Advice on a key that does not belong here."""
        return "A scene's parameters go under [params]." if "params" in cls.model_fields else ""

    @field_validator("*", mode="wrap")
    @classmethod
    def _within_range(cls, value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        allowed = _range_of(cls, info.field_name or "")
        if not allowed:
            return handler(value)
        fault = ValueError(f"{short_repr(value)} is not {allowed}")
        if isinstance(value, bool):
            raise fault
        try:
            return handler(value)
        except ValidationError:
            raise fault from None


@cache
def _range_of(model: type[Model], name: str) -> str | None:
    """A drag or a knob validates every field in every frame."""
    return number_range(model.model_fields[name])


def explain(error: ValidationError, where: object, within: str = "") -> str:
    faults = [fault for fault in error.errors() if fault["type"] != "default_factory_not_called"]
    return "\n".join(f"{where}: {_describe(fault, within)}" for fault in faults[:_MOST_FAULTS])


def _describe(fault: Mapping[str, Any], within: str) -> str:
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
    key = f"{within}{path}".lstrip(".")
    if fault["type"] == "value_error":
        cause = str(fault["ctx"]["error"])
    elif fault["type"] == "missing":
        cause = "is missing"
    elif fault["type"] in ("tuple_type", "list_type"):
        cause = f"should be a list in square brackets, not {short_repr(fault['input'])}"
        if fault["loc"] and isinstance(fault["loc"][-1], int):
            cause += ". A list of lists is written as [[0.5, 0.5]]"
    else:
        cause = f"{fault['msg']}, not {short_repr(fault['input'])}".replace("Input should", "should")
    return f"{key}: {cause}" if key else cause
