"""Words that say nothing of a text's topic, as Davis screens them out in chapters 7 and 8."""

_ENGLISH = """
a an the this that these those some any each every either neither no none all both few several many much more most
less least other others another such same own
i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
it its itself they them their theirs themselves one ones oneself thou thee thy thine ye
who whom whose which what whatever whoever whichever when whenever where wherever whereby wherein why how
something anything nothing everything someone anyone everyone somebody anybody nobody everybody
be am is are was were been being have has had having hath do does did done doing doth
will would shall should can cannot could may might must ought
don doesn didn isn aren wasn weren hasn haven hadn wouldn shouldn couldn ll ve re
get gets got make makes made use uses used using become becomes became say says said called known include includes
included including
about above across after against along among amongst around as at before behind below beneath beside besides between
beyond by despite down during except for from in inside into near of off on onto out outside over per since through
throughout till to toward towards under until unto up upon via with within without
and but or nor so yet if unless because although though while whilst whereas whether than then thus hence therefore
however also too very quite rather just only even still already again ever never always often sometimes usually
not now here there thereof once almost perhaps well else instead later
two three four five first second
"""
# What dictionaries say of words, not of things.
_ENGLISH_DEFINING = """
etc esp especially specifically formerly commonly generally originally properly chiefly cf viz see kind sort various
certain thing things like applied
"""
_ENGLISH_WEB = """
click website webpage homepage internet online login logout username password email newsletter subscribe
unsubscribe copyright permalink javascript http https www com org html php pdf jpg png isbn doi retrieved archived
wikipedia nbsp
"""

_SPANISH = """
el la lo los las un una uno unos unas al del este esta esto estos estas ese esa eso esos esas aquel aquella aquello
aquellos aquellas éste ésta algún alguno alguna algunos algunas ningún ninguno ninguna cada todo toda todos todas
otro otra otros otras mismo misma mismos mismas mucho mucha muchos muchas poco poca pocos pocas varios varias tal tales
tanto tanta ambos cualquier algo nada alguien nadie
yo me mi mí mis tú tu te ti tus él ella ello ellos ellas le les se sí su sus suyo suya nos nosotros nosotras nuestro
nuestra nuestros nuestras os vosotros vuestro vuestra usted ustedes
que qué quien quién quienes cual cuál cuales cuyo cuya cuando cuándo donde dónde como cómo cuanto cuánto
ser soy eres es somos son era eran fue fueron sea sean será serán sería sido siendo
estar estoy está están estaba estaban estuvo esté haber he has ha hemos han hay había habían hubo haya habrá habría
tener tengo tiene tienen tenía tuvo hacer hace hacen hizo puede pueden podría dijo dice decir
a ante bajo con contra de desde durante en entre hacia hasta mediante para por según sin sobre tras
y e o u ni pero sino aunque porque pues si mientras
no ya muy más menos tan también tampoco solo sólo aún aun así aquí allí ahí ahora antes después luego entonces siempre
nunca casi además bien dos tres
"""
_SPANISH_DEFINING = "etc especialmente generalmente dicho cosa cosas véase"
_SPANISH_WEB = """
clic pincha internet web contraseña suscríbete copyright javascript http https www com org html php pdf jpg png isbn
doi consultado archivado wikipedia nbsp
"""

STOP_WORDS = {
    "en": frozenset(f"{_ENGLISH} {_ENGLISH_DEFINING} {_ENGLISH_WEB}".split()),
    "es": frozenset(f"{_SPANISH} {_SPANISH_DEFINING} {_SPANISH_WEB}".split()),
}
