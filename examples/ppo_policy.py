"""The network of train_ppo.py. One set of weights rates every element in every place."""

from ppo_features import FEATURES
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

WIDTH = 32
SHARPNESS = 10  # Lets the logits grow in few updates.


class PlaceRater(BaseFeaturesExtractor):
    """Gives the actions' logits, and hands the features on to the critic.

    An edit's logit is how much higher the new place is rated than the present one. NO_OP's does not
    matter, since the mask allows it only where it allows nothing else.
    """

    def __init__(self, space):
        super().__init__(space, features_dim=1)
        self.rating = nn.Sequential(
            nn.Linear(FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1, bias=False)
        )
        nn.init.normal_(self.rating[-1].weight, std=0.01)

    def forward(self, features):
        ratings = SHARPNESS * self.rating(features["places"])[..., 0]
        gains = ratings[..., 1:] - ratings[..., :1]
        return nn.functional.pad(gains.flatten(1), (1, 0)), features


class Heads(nn.Module):
    latent_dim_pi = 1
    latent_dim_vf = 64

    def __init__(self):
        super().__init__()
        self.critic = nn.Sequential(nn.Linear(FEATURES, self.latent_dim_vf), nn.ReLU())

    def forward(self, rated):
        return self.forward_actor(rated), self.forward_critic(rated)

    def forward_actor(self, rated):
        return rated[0]

    def forward_critic(self, rated):
        places, present = rated[1]["places"], rated[1]["present"][..., None]
        return (self.critic(places[:, :, 0]) * present).sum(1) / present.sum(1)


class PlacePolicy(MaskableMultiInputActorCriticPolicy):
    def __init__(self, *arguments, **options):
        options |= {"features_extractor_class": PlaceRater, "ortho_init": False}
        super().__init__(*arguments, **options)
        self.action_net = nn.Identity()

    def _build_mlp_extractor(self):
        self.mlp_extractor = Heads()
