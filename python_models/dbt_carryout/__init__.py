"""The dbt-core plugin that adds the workspace's models to the project.

dbt imports every top-level module named `dbt_*`, and initializes its `plugins` after it loads
dbt_project.yml and before it parses. The dbt-duckdb plugin runs only after parsing.
"""

from pathlib import Path

from click import get_current_context
from dbt.contracts.project import LocalPackage
from dbt.plugins.manager import dbtPlugin

from carryout_dbt.dbt_main import defer_garbage_collection
from carryout_dbt.user_package import get_package_directory, install_user_package
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

# These parse no model, and `dbt deps` deletes the directory of the installed packages.
IGNORED_COMMANDS = {"clean", "deps"}


class UserModelsPlugin(dbtPlugin):
    """Installs the workspace's models as a package, and declares it in the loaded project."""

    def initialize(self) -> None:
        """Do nothing in another project."""
        if self.project_name != "carryout":
            return
        defer_garbage_collection()
        state = get_current_context().obj
        if state["flags"].WHICH in IGNORED_COMMANDS:
            return
        project, workspace = state["project"], Workspace.locate()
        built_in_directories = [
            Path(project.project_root, path) for path in project.model_paths + project.seed_paths
        ]
        if not install_user_package(workspace, built_in_directories):
            return
        if project.packages.packages:
            raise UserError(
                f"The models in {workspace.models_directory} cannot be combined with the packages "
                f"of {project.packages_specified_path}. Move them to {built_in_directories[0]}."
            )
        package_directory = get_package_directory(workspace)
        # In dbt_project.yml, a relative $CARRYOUT_HOME would be relative to the project.
        project.packages_install_path = str(package_directory.parent)
        # dbt requires as many declared packages as installed ones.
        project.packages.packages.append(LocalPackage(local=str(package_directory)))


plugins = [UserModelsPlugin]
