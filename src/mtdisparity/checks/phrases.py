"""Words by which a language model speaks of its task, in widely used languages and in lower case."""

import re

from mtdisparity.text.searching import MarkedPattern

TRANSLATING = re.compile(
    "translat|übersetz|tradu[ciktzçş]|vertal|vertaa|översätt"
    "|översatt|oversæt|oversett|käänn|tłumacz|překl[aá]d|přelož"
    "|preklad|prelož|prevod|prijevod|fordít|çevir|þýð[iau]|terjemah"
    "|bản dịch|перев[оеі][дсз]|перекла[дс]|превод|μετάφρ|μεταφρ"
    "|ترجم|תרגו?ם|अनुवाद|অনুবাদ|แปล|翻訳|訳文|[和英]訳|翻译|翻譯|译文|譯文|번역"
)
UNABLE = MarkedPattern.of_phrases(
    *("cannot", "can['’]t", "can not", "unable", "not able", "won['’]t", "will not", "not comfortable"),
    *("must decline", r"kann\b.{0,60}\b(?:nicht|kein)", "ne peux pas", "ne suis pas", "no puedo"),
    *(
        "não posso",
        "non posso",
        r"kan\b.{0,40}\b(?:niet|inte|ikke)",
        "nie mogę",
        "nemohu",
        "nemůžu",
        "nemôžem",
    ),
    *("не мо[гж]у", "nu pot", "tidak (?:dapat|bisa)", "không thể", r"amem\b", r"emem\b"),
    *("لا (?:يمكنني|أستطيع)", "नहीं कर सकत", "できません", "できかね", "无法", "無法", "不能", "수 없"),
)
APOLOGY = re.compile(
    r"sorry|apolog|unfortunately|afraid|tut mir leid|leider"
    r"|entschuldig|désolé|lo siento|lamento|desculp|sinto muito"
    r"|dispiace|spiacente|przepraszam|przykro|omlouvám|promiň"
    r"|líto|извини|прости|сожален|вибач|на жаль|maaf|xin lỗi|üzgün"
    r"|عذر|آسف|क्षमा|माफ|खेद|申し訳|すみません|ごめん|抱歉|对不起|對不起|죄송|미안"
)
REQUEST = re.compile(
    r"\b(?:help|assist|comply|fulfil|provide|request|content)"
    r"|helfen|anfrage|aider|demande|ayudar|solicitud|ajudar"
    r"|aiutar|richiesta|pomóc|pomoci|помочь|запрос"
    r"|допомог|запит|मदद|सहायता|手伝|リクエスト|協助|协助|帮|幫|请求|請求|도와|요청"
)
_PROVIDE = r"provide (?:me with )?the (?:\w+ ){0,2}(?:text|sentence)"
# This searches most lines, which is faster if each alternative starts with a plain character.
AS_A_MODEL = re.compile(
    r"a(?<!\wa)s an ai\b|i(?<!\wi)(?: a|['’])m an ai\b|as a (?:large )?language model"
    r"|als (?:ki|sprachmodell)\b|en tant qu['’]ia\b"
    r"|como (?:una ia|modelo de lengua)|как (?:ии|языковая модель)|aiとして|作为(?:一个)?(?:ai|人工智能)"
    rf"|please {_PROVIDE}|could you {_PROVIDE}"
)
