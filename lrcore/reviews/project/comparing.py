"""Two projects side by side. Neither is changed."""

from lrcore.messages import InputError, Progress, no_progress, stage
from lrcore.reviews.findings.versus import Versus, compare
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.results import analysis


def compare_projects(ours: Project, theirs: Project, progress: Progress = no_progress) -> Versus:
    if ours.id == theirs.id:
        raise InputError("versus.itself")
    sides = analysis(ours, stage(progress, 0, 0.5)), analysis(theirs, stage(progress, 0.5, 1))
    return compare(*sides, (ours.name, theirs.name))
