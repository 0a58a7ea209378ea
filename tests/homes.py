"""A home folder that is not the real one, on any system."""


def variables(home):
    """For the environment. On Windows, `platformdirs` asks the system unless it is overridden."""
    names = (
        "HOME",
        "USERPROFILE",
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
        "WIN_PD_OVERRIDE_LOCAL_APPDATA",
    )
    downloads = "XDG_DOWNLOAD_DIR", "WIN_PD_OVERRIDE_DOWNLOADS"
    return dict.fromkeys(names, str(home)) | dict.fromkeys(downloads, str(home / "Downloads"))
