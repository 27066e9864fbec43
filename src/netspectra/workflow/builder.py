"""Add artifacts to a plan. Two requests for the same computation give the same artifact."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from netspectra.digests import compute_digest
from netspectra.errors import UserError
from netspectra.methods.memory import Size
from netspectra.workflow.config import Config
from netspectra.workflow.files import PACKAGE, SCRIPTS
from netspectra.workflow.fingerprint import Fingerprints
from netspectra.workflow.plan import Artifact, Plan

DIRECTORY_PATTERN = re.compile(r"~?/(?:[^,\]]*/)?")
type Inputs = Mapping[str, Sequence[Artifact]]


class Builder:
    """Builds the Plan of `config`. `environment` identifies the jobs' libraries, if not this process's."""

    def __init__(self, config: Config, environment: str = "") -> None:
        self.config, self.plan = config, Plan(config.model_dump(mode="json"))
        self._environment, self._fingerprints = environment, Fingerprints()

    def add(
        self,
        stage: str,
        name: str,
        inputs: Inputs,
        options: Mapping[str, Any] | None = None,
        functions: Mapping[str, str] | None = None,
        *,
        seeded: bool = False,
        input_seeds: Sequence[int] | None = None,
        user_files: Sequence[Path] = (),
        size: Size | None = None,
        **fields: Any,
    ) -> Artifact:
        """Return the artifact, after adding it unless the plan has it.

        Parameters
        ----------
        stage, name, inputs, options, functions, input_seeds, user_files, fields
            See Artifact.
        seeded
            Whether it depends on the seed even if no input does.
        size
            Of its graph. By default, the largest of its inputs'.
        """
        options, functions = dict(options or {}), dict(functions or {})
        code = self._fingerprints.fingerprint_code((f"{SCRIPTS}/{stage}.py:run", *functions.values()))
        upstream = [artifact for artifacts in inputs.values() for artifact in artifacts]
        seeds = None if input_seeds is None else list(input_seeds)
        called = [function.rpartition(":")[2] for function in functions.values()]
        ids = {key: [get_artifact_id(artifact) for artifact in each] for key, each in inputs.items()}
        identity = [
            code.digest,
            self._environment,
            called,
            seeded,
            seeds,
            ids,
            [*map(self.watch_file, user_files)],
        ]
        digest = compute_digest([identity, options])
        # A method's name may hold paths, and bundles publish this name.
        name, cache = sanitise_name(DIRECTORY_PATTERN.sub("-", name)), Path(self.config.site.cache)
        if stage == "download":  # verified on arrival, so independent of the code that fetched it
            digest = compute_digest([options["dataset"]["files"], self._environment])
        elif stage == "tune":  # searches that differ only in their budget share their trials
            key = compute_digest([identity, options | {"trials": None, "saved": None}])
            fields["locations"] |= {"trial_directory": f"{cache}/trials/{name}-{key}"}
        directory = f"{cache}/{stage}/{name}-{digest}"
        if directory not in self.plan.artifacts:
            if code.digest not in self.plan.sources:
                self.plan.sources[code.digest] = sorted(map(str, code.files))
                for path in code.files:
                    self.watch_file(path, self._fingerprints.parse_module(path).syntax)
            self.plan.artifacts[directory] = Artifact(
                stage,
                name,
                directory,
                options,
                functions=functions,
                inputs={key: [each.directory for each in artifacts] for key, artifacts in inputs.items()},
                per_seed=seeded or (seeds is None and any(artifact.per_seed for artifact in upstream)),
                input_seeds=seeds,
                code=code.digest,
                user_files=[str(path.absolute()) for path in user_files],
                uses_numba="numba" in code.libraries,
                size=size or Size(*map(max, zip(*(artifact.size for artifact in upstream), strict=True))),
                **fields,
            )
        return self.plan.artifacts[directory]

    def publish(self, name: str, artifact: Artifact, file: str) -> str:
        """Give a `file` of `artifact` the fixed path `name` in the run's directory, and return that path."""
        path = f"{self.plan.run_directory}/{name}"
        self.plan.published[path] = artifact.directory, file  # `plan_jobs` resolves both
        return path

    def fingerprint_user_code(self, functions: tuple[str, ...]) -> list[str]:
        """Return the syntax digest of each file outside this package that `functions` import."""
        external = tuple(function for function in functions if not function.startswith("netspectra."))
        code = self._fingerprints.fingerprint_code(external)
        files = (path for path in code.files if not path.is_relative_to(PACKAGE))
        return code.entries + sorted(self._fingerprints.parse_module(path).syntax for path in files)

    def watch_file(self, path: Path, syntax: str | None = None) -> str:
        """Return the digest of the file at `path`, and record it so that jobs detect a later edit."""
        try:
            content = self._fingerprints.digest_file(path)
        except OSError as error:
            raise UserError(f"cannot read {path}, which the config names: {error.strerror}.") from None
        self.plan.digests[str(path.absolute())] = content, syntax
        return content


def get_artifact_id(artifact: Artifact) -> str:
    """Return `<name>-<digest>`, which does not depend on where the cache is."""
    return artifact.directory.rpartition("/")[2]


def sanitise_name(text: str) -> str:
    """Return `text` as a file name that needs no quoting."""
    return re.sub(r"[^\w.=-]+", "-", text, flags=re.ASCII).strip("-.")[:100]
