"""The sizes of saved models and projects, and the student pack's second time against its first."""

import os
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks import corpora
from benchmarks.speed import compile_package, run
from lrcore.reviews.project import answers, batches, models, opening, results
from lrcore.reviews.project.project import Project
from lrcore.sentiment.storage import model_bytes
from lrcore.tables.table import Source

ANSWERS = 100


def sizes(name: str, export: pd.DataFrame) -> None:
    source = Source("export.csv", export[["review", "label"]].to_csv(index=False).encode())
    project, _ = opening.add_or_start(name, batches.read_uploads([source]))
    models.train(project)
    trained = model_megabytes(project)
    labels = export["label"].map({0: "negative", 1: "positive"})[:ANSWERS]
    answers.answer(project, dict(enumerate(labels, 1)))
    models.teach(project)
    print(
        f"{name:24} model {trained:.2f} MB, taught {model_megabytes(project):.2f} MB,"
        f" project {len(project.file_bytes()) / 1e6:.2f} MB",
        flush=True,
    )


def model_megabytes(project: Project) -> float:
    return len(model_bytes(results.model(project, project.state().model))) / 1e6


def pack_twice(scratch: Path) -> None:
    compile_package()
    os.environ["LOGITLAB_CACHE"] = str(scratch / "cache")
    files = [scratch / f"{name}.html" for name in ("first", "second")]
    first, second = (run(f"pack, the {file.stem} time", "lrcore", "pack", "-o", file) for file in files)
    print(
        f"  {second.seconds / first.seconds:.3f} times as long,"
        f" {second.processor_seconds / first.processor_seconds:.3f} times the processor time;"
        f" {'the same' if files[0].read_bytes() == files[1].read_bytes() else 'a DIFFERENT'} file"
    )


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=("files", "pack"), default=("files", "pack"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LOGITLAB_HOME"] = scratch
        if "files" in options.parts:
            shop = pd.read_csv(options.corpora / "online_shopping_10_cats.zip").dropna()
            clothes = shop[shop["cat"] == "衣服"]
            for rows in (600, 2000, 10_000):
                sizes(f"{rows:,} clothes reviews", clothes.sample(min(rows, len(clothes)), random_state=0))
            sizes("600 phone reviews", shop[shop["cat"] == "手机"].sample(600, random_state=0))
        if "pack" in options.parts:
            pack_twice(Path(scratch))


if __name__ == "__main__":
    main()
