from rally.models.attempts import Attempt
from rally.models.cars import AnySignature, Car, ExtraCard, PassengerSignature, Person, Player, Signature
from rally.models.charges import Charge, Item
from rally.models.flyer import Flyer, Sponsor
from rally.models.installation import Installation
from rally.models.log import LogEntry
from rally.models.mail import Announcement, Letter
from rally.models.paper import SpareNumber
from rally.models.payments import Method, Payment
from rally.models.places import OtherPlace, Place
from rally.models.posters import PrintedPoster
from rally.models.rally import Checkpoint, Collects, DrawnLot, Prize, Rally, Signers, Stage
from rally.models.registration import Registration, RegistrationSettings
from rally.models.retired import RetiredCode, RetiredNumber
from rally.models.route import Picture, Route, Track
from rally.models.team import Invitation, Membership, Pass, Role

__all__ = [
    "Announcement",
    "AnySignature",
    "Attempt",
    "Car",
    "Charge",
    "Checkpoint",
    "Collects",
    "DrawnLot",
    "ExtraCard",
    "Flyer",
    "Installation",
    "Invitation",
    "Item",
    "Letter",
    "LogEntry",
    "Membership",
    "Method",
    "OtherPlace",
    "Pass",
    "PassengerSignature",
    "Payment",
    "Person",
    "Picture",
    "Place",
    "Player",
    "PrintedPoster",
    "Prize",
    "Rally",
    "Registration",
    "RegistrationSettings",
    "RetiredCode",
    "RetiredNumber",
    "Role",
    "Route",
    "Signature",
    "Signers",
    "SpareNumber",
    "Sponsor",
    "Stage",
    "Track",
]
