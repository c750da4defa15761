"""One small model-written thread, in each language that gets badges beside English."""

from typing import NamedTuple

from tests.core.threads import thread

ADVERT_LINK = "https://lucky-spins.example"


class Wording(NamedTuple):
    problem: str
    question: str
    same_problem: str
    answer: str
    worked: str
    indirect_question: str
    question_again: str
    advert: str

    def thread(self):
        return thread(
            {"text": self.same_problem, "author": "sam"},
            {"text": self.answer, "author": "li"},
            {"text": self.worked, "author": "mei"},
            {"text": f"{self.advert} {ADVERT_LINK}", "author": "lucky"},
            question=f"{self.problem} {self.question}",
            title=None,
        )


WORDINGS = {
    "de": Wording(
        "Mein Drucker wird seit dem Update als offline angezeigt und druckt nicht mehr.",
        "Wie kann ich den Drucker wieder verbinden?",
        "Ich habe leider genau das gleiche Problem.",
        "Entferne den Drucker in den Einstellungen und installiere dann den neuen Treiber des Herstellers.",
        "Vielen Dank, das hat funktioniert und das Problem ist gelöst!",
        "Ich würde gerne wissen, wie man den Treiber neu installiert.",
        "Wie kann ich meinen Drucker denn wieder verbinden?",
        "Bestes Online-Casino! Jetzt anmelden, 500 Euro Bonus sichern und sofort gewinnen:",
    ),
    "es": Wording(
        "Mi impresora aparece sin conexión desde la actualización y ya no imprime.",
        "¿Cómo puedo volver a conectar la impresora?",
        "Yo también tengo exactamente el mismo problema.",
        "Elimina la impresora en la configuración y luego instala el último controlador del fabricante.",
        "¡Muchas gracias, eso funcionó y el problema está resuelto!",
        "Me gustaría saber cómo se reinstala el controlador.",
        "¿Y cómo puedo volver a conectar mi impresora?",
        "¡El mejor casino en línea! Regístrate ahora, consigue 500 euros de bono y gana dinero hoy:",
    ),
    "fr": Wording(
        "Mon imprimante apparaît hors ligne depuis la mise à jour et n'imprime plus.",
        "Comment puis-je reconnecter l'imprimante ?",
        "J'ai exactement le même problème chez moi.",
        "Supprimez l'imprimante dans les paramètres, puis installez le dernier pilote du fabricant.",
        "Merci beaucoup, ça a marché et le problème est résolu !",
        "J'aimerais savoir comment réinstaller le pilote.",
        "Et comment puis-je reconnecter mon imprimante ?",
        "Le meilleur casino en ligne ! Inscrivez-vous, recevez 500 euros de bonus et gagnez gros :",
    ),
    "pt": Wording(
        "Minha impressora aparece desconectada desde a atualização e não imprime mais.",
        "Como posso conectar a impressora de novo?",
        "Eu também estou com o mesmo problema.",
        "Remova a impressora nas configurações e depois instale o driver mais recente do fabricante.",
        "Muito obrigado, isso funcionou e o problema foi resolvido!",
        "Eu gostaria de saber como faço para reinstalar o driver.",
        "E como eu posso conectar a minha impressora de novo?",
        "O melhor cassino online! Cadastre-se agora, receba 500 reais de bônus e ganhe dinheiro hoje mesmo:",
    ),
    "ru": Wording(
        "После обновления мой принтер отображается как отключённый и больше не печатает.",
        "Как мне снова подключить принтер?",
        "У меня точно такая же проблема.",
        "Удалите принтер в настройках, а затем установите последний драйвер с сайта производителя.",
        "Большое спасибо, это помогло, проблема решена!",
        "Хотелось бы узнать, как переустановить драйвер.",
        "А как мне снова подключить мой принтер?",
        "Лучшее онлайн-казино! Регистрируйся сейчас, получи бонус 5000 рублей и выигрывай каждый день:",
    ),
    "zh": Wording(
        "更新之后我的打印机一直显示脱机，不能打印了。",
        "我应该怎么重新连接打印机？",
        "我也遇到了同样的问题。",
        "先在设置里删除这台打印机，然后从厂商的网站安装最新的驱动程序。",
        "非常感谢，这个方法有效，问题解决了！",
        "我想知道怎样重新安装驱动程序。",
        "那我应该怎么重新连接我的打印机？",
        "最好的网上赌场！立即注册就送888元彩金，天天赢大奖：",
    ),
    "ja": Wording(
        "アップデートしてからプリンターがオフラインになり、印刷できません。",
        "どうすればプリンターを再接続できますか？",
        "私もまったく同じ問題で困っています。",
        "設定からプリンターを削除して、メーカーの最新のドライバーをインストールしてください。",
        "ありがとうございます、その方法でうまくいき、解決しました！",
        "ドライバーを再インストールする方法を教えてください。",
        "私のプリンターはどうすれば再接続できますか？",
        "最高のオンラインカジノ！今すぐ登録して5万円のボーナスをもらい、毎日稼ごう：",
    ),
}
