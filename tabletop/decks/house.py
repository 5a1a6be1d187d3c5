"""Our own deck.

Each key is part of a card's permanent id, to which owners have bound tags: reword a card, never its key.
"""

from functools import cache

from engine import ActionName, Card, Kind
from tabletop.text.messages import N_

HOUSE = "house"

CHARACTERS = {
    "goose": "A goose with a lawyer",
    "vampire": "A vampire who faints at ketchup",
    "grandma": "The second-strongest grandma in the world",
    "pirate": "A pirate on his first day",
    "driver": "A very careful getaway driver",
    "penguins": "Forty penguins with one bus pass",
    "dragon": "A dragon who works in fire safety",
    "mime": "A mime with urgent news",
    "toddler": "A toddler with a forklift",
    "spy": "A spy in squeaky shoes",
    "wizard": "A wizard who only does soup",
    "knight": "A knight with an unreachable itch",
    "vacuum": "A robot vacuum out for revenge",
    "fairy": "The Tooth Fairy, deep in debt",
    "goldfish": "A goldfish who saw everything",
    "alien": "An alien badly disguised as a dad",
    "villain": "A substitute supervillain",
    "fortune": "A fortune teller who is always surprised",
    "horse": "A horse posing as two people in a horse suit",
    "lifeguard": "A lifeguard who hates getting wet",
    "queen": "A queen who won the job in a raffle",
    "tourist": "A visitor from next Thursday",
    "octopus": "An octopus with eight part-time jobs",
    "detective": "A detective who definitely did it",
    "snowman": "A snowman in a hurry",
    "puppet": "A sock puppet who has gone solo",
    "singer": "An opera singer trying to whisper",
    "hamster": "A wrestler who turns hamster at full moon",
    "genie": "A genie who only gives coupons",
    "librarian": "A librarian raised by wolves",
    "cactus": "A cactus who is a hugger",
    "sheep": "A sheep with a five-year plan",
    "viking": "A Viking from customer service",
    "scarecrow": "A scarecrow who owes the crows money",
    "band": "A marching band in hiding",
    "skeleton": "A skeleton with a gut feeling",
    "shark": "A shark with a wobbly tooth",
    "pigeon": "A pigeon who was promoted too fast",
    "potato": "A potato of royal blood",
    "astronaut": "An astronaut who left the oven on",
    "ninja": "A ninja with hay fever",
    "yeti": "A yeti desperate to be noticed",
    "parrot": "A parrot who knows all the passwords",
    "dentist": "A dentist nobody invited",
    "ghost": "A ghost who shrank in the wash",
}

SETTINGS = {
    "wedding": "At the wrong wedding",
    "whale": "Inside a whale, near the gift shop",
    "castle": "In a bouncy castle under siege",
    "wheel": "At the top of a stuck Ferris wheel",
    "museum": "In the Museum of Very Breakable Things",
    "moon": "On the Moon, after closing time",
    "slide": "On day three of a very long waterslide",
    "heroes": "At bingo night for retired superheroes",
    "napping": "At the World Napping Final",
    "vending": "Inside a vending machine, row F",
    "submarine": "On a submarine with a cat flap",
    "carwash": "At a haunted car wash",
    "pocket": "In the pocket of a jogging giant",
    "cooking": "Live on a cooking show",
    "zoo": "At a dinosaur petting zoo",
    "hole": "At the grand opening of a hole",
    "volcano": "In a volcano that is up for sale",
    "country": "In a country the size of a parking space",
    "test": "In the middle of a driving test",
    "play": "On stage in the school play, dressed as trees",
    "globe": "In a snow globe, between shakes",
    "party": "At a surprise party, still hiding",
    "fridge": "In the lost kingdom at the back of the fridge",
    "trojan": "Inside the Trojan Horse, in economy class",
    "jail": "In a jail made of gingerbread",
    "elevator": "In an elevator with one button too many",
}

PROBLEMS = {
    "cheese": "The cheese has made demands",
    "gravity": "The free trial of gravity has ended",
    "chosen": "Somebody sat on the Chosen One",
    "bees": "The bees want it all back",
    "prophecy": "The prophecy had a typo",
    "sofa": "The sofa is hatching",
    "thoughts": "Every thought is now on loudspeaker",
    "key": "The only key is inside a duck",
    "inspector": "The inspector is early, and is a bear",
    "trampolines": "Nine thousand trampolines have been delivered",
    "dancing": "It is now illegal to stop dancing",
    "cake": "One of them is secretly cake",
    "beard": "The beard will not stop growing",
    "frogs": "Every lie comes out as a live frog",
    "twins": "Their evil twins are much more popular",
    "floor": "The floor is tired of being walked on",
    "switch": "That was not the light switch",
    "sneeze": "They all swap bodies at every sneeze",
    "narrator": "The narrator has picked a side",
    "ants": "They have declared war on the ants by mistake",
    "music": "The scary music has started, and they can hear it",
    "pudding": "The pudding is gaining on them",
    "glue": "The handshake involved superglue",
    "baby": "They have brought home the wrong baby elephant",
    "trousers": "The royal trousers have escaped",
    "sun": "The Sun has called in sick",
}

RESOLUTIONS = {
    "mothers": "All of their mothers were called",
    "thumbs": "It was settled by thumb war",
    "rug": "They put a nice rug over it",
    "goat": "A goat got all the credit",
    "musical": "The musical version ran for eleven years",
    "hats": "They swapped hats and denied everything",
    "belgium": "They mailed the whole mess to Belgium",
    "puppets": "It is acted out every year, with puppets",
    "spoon": "At last, the tiny spoon came in handy",
    "tickets": "They sold tickets and retired rich",
    "apology": "The apology was delivered on roller skates",
    "lasagna": "One enormous lasagna later, all was forgiven",
    "louder": "They tried the same plan again, but louder",
    "eyebrows": "The fake eyebrows fooled everybody",
    "swan": "A passing swan ate the evidence",
    "yogurt": "And that is how yogurt was invented",
    "grounded": "Everyone was grounded, including the police",
    "interview": "It was all a job interview, and they got the job",
    "backing": "They backed away slowly, for three years",
    "catapult": "The catapult worked a little too well",
    "bakery": "The sworn enemies opened a bakery",
    "crabs": "The crabs remembered an old promise",
    "page": "Somebody finally read page two",
    "bagpipes": "One bagpipe solo, and everyone surrendered",
    "closet": "All is well, unless anyone opens the closet",
    "statue": "They got a statue, but it looks like a ham",
}

ACTION_TEXT: dict[ActionName, str] = {
    "complication": N_(
        "Play another card now. Your next Setting, Problem or Resolution "
        "that would replace one of yours joins it instead."
    ),
    "plagiarize": N_("Take a card from the story of anyone who is still writing, and play it in yours."),
    "uncrumple": N_("Fish any card out of the discard pile, and play it now."),
    "brainstorm": N_("Everyone still writing, you too, draws a card and may play one more this turn."),
}

STORY_CARDS: dict[Kind, dict[str, str]] = {
    "character": CHARACTERS,
    "setting": SETTINGS,
    "problem": PROBLEMS,
    "resolution": RESOLUTIONS,
}


@cache
def house_cards() -> tuple[Card, ...]:
    stories = (
        Card(id=f"{HOUSE}-{kind}-{key}", kind=kind, title=title)
        for kind, titles in STORY_CARDS.items()
        for key, title in titles.items()
    )
    actions = (
        Card(id=f"{HOUSE}-{action}-{copy}", kind="action", title=action.title(), action=action)
        for action in ACTION_TEXT
        for copy in (1, 2)
    )
    return (*stories, *actions)
