"""The models that `models get` knows by name."""

from dataclasses import dataclass

VOSK_SITE = "https://alphacephei.com/vosk/models/"
VOSK_LIST = "model-list.json"  # there, with an MD5 for each model


@dataclass(frozen=True)
class Published:
    """A downloadable model: its description, site and archives."""

    description: str
    site: str
    archives: dict[str, str | None]  # each file there, and its SHA-256 if one is known


def vosk_model(name: str, description: str = "", sha256: str | None = None) -> Published:
    return Published(description, VOSK_SITE, {f"{name}.zip": sha256})


_SMALL_VOSK = {
    "ca-0.4": "Catalan",
    "cn-0.22": "Chinese",
    "de-0.15": "German",
    "en-in-0.4": "Indian English",
    "eo-0.42": "Esperanto",
    "es-0.42": "Spanish",
    "fa-0.42": "Persian",
    "fr-0.22": "French",
    "hi-0.22": "Hindi",
    "it-0.22": "Italian",
    "ja-0.22": "Japanese",
    "ko-0.22": "Korean",
    "nl-0.22": "Dutch",
    "pl-0.22": "Polish",
    "pt-0.3": "Portuguese",
    "ru-0.22": "Russian",
    "tr-0.3": "Turkish",
    "uz-0.22": "Uzbek",
    "vn-0.4": "Vietnamese",
}

CATALOGUE = {
    "aspire": Published(
        "Kaldi's ASpIRE: telephone English, with its graph (793 MB)",
        "https://kaldi-asr.org/models/1/",
        {"0001_aspire_chain_model_with_hclg.tar.bz2": None},
    ),
    "aspire-no-graph": Published(
        "The same for domains only, with no open vocabulary (452 MB)",
        "https://kaldi-asr.org/models/1/",
        {"0001_aspire_chain_model.tar.gz": None},
    ),
    "librispeech": Published(
        "Kaldi's LibriSpeech TDNN-F: read English, for domains only",
        "https://kaldi-asr.org/models/13/",
        {
            "0013_librispeech_v1_chain.tar.gz": (
                "47cb7cc2fbe91c7a60fd3d46266c3d459bd766aaffa1dfad789ef57875f1be01"
            ),
            "0013_librispeech_v1_extractor.tar.gz": (
                "431e44aa6c5efdd76566199ffb96e14a3052e025a8c6ee495eb66703663850a7"
            ),
        },
    ),
    "vosk-aspire": vosk_model("vosk-model-en-us-aspire-0.2", "Vosk's ASpIRE (1.4 GB)"),
    "vosk-en": vosk_model("vosk-model-en-us-0.22", "Vosk's large US English (1.8 GB)"),
    "vosk-small-en": vosk_model(
        "vosk-model-small-en-us-0.15",
        "Vosk's small US English (41 MB)",
        "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    ),
    **{
        f"vosk-small-{release.rpartition('-')[0]}": vosk_model(
            f"vosk-model-small-{release}", f"Vosk's small {language}"
        )
        for release, language in _SMALL_VOSK.items()
    },
}
