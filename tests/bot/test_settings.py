import os
import tomllib
from pathlib import Path

import pytest

from bot.settings import BadSettings, Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
CLEAN = 'token = "abc.def"\nshard_count = 4\nshard_ids = [1, 3]\n'


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "GAMEWARDEN_"))]:
        monkeypatch.delenv(name)

    def load_written(content, encoding="utf-8"):
        Path("config.toml").write_bytes(content.encode(encoding))
        return load_settings()

    return load_written


def test_the_example_names_every_setting_at_its_default(load):
    assert tomllib.loads(EXAMPLE.read_text()).keys() == Settings.model_fields.keys()
    assert load(EXAMPLE.read_text()) == load("")


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "utf-8"),
        (CLEAN + "# café\n", "cp1252"),
        (CLEAN.replace("abc.def", " Bot  abc.def "), "utf-8"),
        (CLEAN.replace("[1, 3]", '["3", "1"]').replace("4", '"4"'), "utf-8"),
        (CLEAN.replace("[1, 3]", '"1, 3"'), "utf-8"),
        (CLEAN.replace('"abc.def"', "“abc.def”").replace(" = ", "\u00a0= "), "utf-8"),
        (CLEAN + 'database_url = ""\nlog_level = " "', "utf-8"),
        (CLEAN.replace("shard_count", "Shard-Count") + 'log_level = "INFO"', "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, content, encoding):
    assert load(content, encoding) == load(CLEAN)


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot xyz"\r\n')
    monkeypatch.setenv("GAMEWARDEN_DATABASE_URL", "sqlite:///other.db")
    monkeypatch.setenv("GAMEWARDEN_SHARD_IDS", "0,2")
    settings = load(CLEAN)
    assert settings.token.get_secret_value() == "xyz"
    assert settings.database_url.get_secret_value() == "sqlite:///other.db"
    assert settings.shard_ids == [0, 2]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('databse_url = "x"', "no setting called databse_url. Did you mean database_url"),
        ('log_level = "loud"', "log_level should be 'debug'"),
        ('database_url = "mysql://me:sesame@db/x"', "database_url must start with sqlite"),
        ('database_url = "postgresql://me:sesame@db:port/x"', "database_url is not a URL"),
        ("shard_count = 0", "shard_count should be greater"),
        ("shard_ids = [1]", "shard_ids must lie between 0 and 0"),
        ("log_level = sesame", "not valid TOML.*line 2"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_quoted(load, line, named):
    with pytest.raises(BadSettings, match=named) as refused:
        load(f'token = "sesame"\n{line}\n')
    assert "sesame" not in str(refused.value)


def test_a_file_that_was_asked_for_must_exist(load):
    with pytest.raises(BadSettings, match=r"Cannot read nowhere\.toml"):
        load_settings(Path("nowhere.toml"))
