"""A small Ghost advisor that shares no code with ours, with one bug at a time planted in it."""

from string import ascii_lowercase

BUGS = [
    "None for no letter",
    "a fragment of no word raises",
    "a fragment of no word is cut short",
    "@ in a lost position",
    "a word inside a longer one is not marked",
    "any reply will do, where all must",
    "looks only three letters ahead",
    "the cache ignores the players",
    "never plays z",
    "counts the endings",
]
END = "$"


def advisor_with(bug, min_length=1):
    class Advisor:
        def __init__(self, words):
            self.root, self.cache = {}, {}
            for word in words:
                if len(word) >= min_length:
                    self.add(word)

        def add(self, word):
            node = self.root
            for letter in word:
                node = node.setdefault(letter, {})
            if not (node and bug == "a word inside a longer one is not marked"):
                node[END] = True

        def letters(self, node):
            alphabet = ascii_lowercase[:25] if bug == "never plays z" else ascii_lowercase
            return [letter for letter in alphabet if letter in node]

        def find(self, fragment):
            node = self.root
            for letter in fragment:
                if letter not in node and bug == "a fragment of no word is cut short":
                    break
                node = node[letter] if bug == "a fragment of no word raises" else node.get(letter)
                if node is None:
                    return {}
            return node

        def is_safe(self, node, players, ahead=0):
            """Whether we avoid losing from a node that lies *ahead* letters after our own."""
            if END in node:
                return ahead % players != 0
            if bug == "looks only three letters ahead" and ahead == 3:
                return True
            key = id(node), ahead % players, players
            if bug == "the cache ignores the players":
                key = key[:2]
            if key not in self.cache:
                below = [self.is_safe(node[x], players, ahead + 1) for x in self.letters(node)]
                is_ours = (ahead + 1) % players == 0 or bug == "any reply will do, where all must"
                self.cache[key] = any(below) if is_ours else all(below)
            return self.cache[key]

        def balance(self, node, players, ahead=0):
            if END in node:
                return 1 if ahead % players else -1
            return sum(self.balance(node[x], players, ahead + 1) for x in self.letters(node))

        def recommend(self, fragment, players):
            node = self.find(fragment)
            if not (letters := self.letters(node)):
                return None if bug == "None for no letter" else "@"
            if bug == "counts the endings":
                return max(letters, key=lambda x: self.balance(node[x], players))
            safe = [x for x in letters if self.is_safe(node[x], players)]
            if not safe and bug == "@ in a lost position":
                return "@"
            return self.choose(safe or letters)

        def choose(self, letters):
            return letters[0]

    return Advisor


# These are planted in a second advisor, which searches a sorted list.
MORE_BUGS = [
    "matches anywhere in a word",
    "the cache is keyed by the last three letters",
    "the cache is shared by all instances",
    "weighs only five letters",
    "drops words of over ten letters",
    "a word ends the round only if none goes on",
    "loses the last word of the list",
    "the parity is taken from the length",
    "with more players, takes the first letter",
    "the search leaves out its last word",
]


def list_advisor_with(bug):
    shared_cache = {}

    class Advisor:
        def __init__(self, words):
            self.words = sorted(words[:-1] if bug == "loses the last word of the list" else words)
            if bug == "drops words of over ten letters":
                self.words = [word for word in words if len(word) <= 10]
            self.cache = shared_cache if bug == "the cache is shared by all instances" else {}

        def letters(self, fragment):
            if bug == "matches anywhere in a word" and fragment:
                return sorted({word.partition(fragment)[2][:1] for word in self.words} - {""})
            found = [word for word in self.words if word.startswith(fragment)]
            if bug == "the search leaves out its last word" and len(found) > 8:
                found.pop()
            return sorted({word[len(fragment) :][:1] for word in found} - {""})

        def wins(self, fragment):
            """Whether the player who makes a fragment wins, with two players."""
            is_keyed_short = bug == "the cache is keyed by the last three letters"
            key = (len(fragment), fragment[-3:]) if is_keyed_short else fragment
            if key not in self.cache:
                letters = self.letters(fragment)
                goes_on = letters and bug == "a word ends the round only if none goes on"
                if fragment in self.words and not goes_on:
                    is_by_length = bug == "the parity is taken from the length"
                    self.cache[key] = is_by_length and len(fragment) % 2 == 0
                else:
                    self.cache[key] = not any(self.wins(fragment + x) for x in letters)
            return self.cache[key]

        def recommend(self, fragment, count):
            letters = self.letters(fragment)
            if count == 2:
                weighed = letters[:5] if bug == "weighs only five letters" else letters
                good = [x for x in weighed if self.wins(fragment + x)]
            elif bug == "with more players, takes the first letter":
                good = []
            else:
                good = [x for x in letters if fragment + x not in self.words]
            return [*good, *letters, "@"][0]

    return Advisor
