"""The network of train_ppo.py. One set of weights rates every element in every place."""

import torch
from ppo_features import OWN_FEATURES, PAIR_FEATURES, others
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

WIDTH = 32
SHARPNESS = 10  # Lets the logits grow in few updates.


class PlaceRater(BaseFeaturesExtractor):
    """Gives the actions' logits, followed by the value's features.

    An edit's logit is how much higher the new place is rated than the present one, and NO_OP's is
    0. So the policy stops when it expects no edit to help, and cannot learn to stop at once merely
    because its first, random edits did harm.
    """

    def __init__(self, space):
        super().__init__(space, features_dim=1)
        self.pair = nn.Linear(PAIR_FEATURES, WIDTH, bias=False)
        self.our_type = nn.Embedding.from_pretrained(torch.zeros(256, WIDTH), freeze=False)
        self.their_type = nn.Embedding.from_pretrained(torch.zeros(256, WIDTH), freeze=False)
        self.pair_bias = nn.Parameter(torch.zeros(WIDTH))
        self.own = nn.Linear(OWN_FEATURES, WIDTH)
        self.company = nn.Linear(WIDTH, WIDTH, bias=False)
        self.rating = nn.Linear(WIDTH, 1, bias=False)
        nn.init.normal_(self.rating.weight, std=0.01)

    def forward(self, features):
        types = features["types"].long()
        rest = types[:, others(types.shape[1])]
        bias = self.pair_bias + self.our_type(types)[:, :, None] + self.their_type(rest)
        bias = bias.masked_fill((rest == 0)[..., None], -1e4)  # The ReLU then drops padding.
        pairs = self.pair(features["pairs"]).add_(bias[:, :, :, None]).relu_()
        places = (self.own(features["own"]) + self.company(pairs.sum(2))).relu_()
        ratings = SHARPNESS * self.rating(places)[..., 0]
        gains = (ratings[..., 1:] - ratings[..., :1]) * (types != 0)[..., None]
        logits = nn.functional.pad(gains.flatten(1), (1, 0))

        layout = (places[:, :, 0] * (types != 0)[..., None]).mean(1)
        promise = gains.amax(2).clamp(min=0).mean(1, keepdim=True) / SHARPNESS
        return logits, torch.cat([layout.detach(), promise.detach(), features["metrics"]], 1)


class Heads(nn.Module):
    latent_dim_pi = 1
    latent_dim_vf = 64

    def __init__(self):
        super().__init__()
        self.critic = nn.Sequential(nn.Linear(WIDTH + 7, self.latent_dim_vf), nn.ReLU())

    def forward(self, rated):
        return self.forward_actor(rated), self.forward_critic(rated)

    def forward_actor(self, rated):
        return rated[0]

    def forward_critic(self, rated):
        return self.critic(rated[1])


class PlacePolicy(MaskableMultiInputActorCriticPolicy):
    def __init__(self, *arguments, **options):
        options |= {"features_extractor_class": PlaceRater, "ortho_init": False}
        super().__init__(*arguments, **options)
        self.action_net = nn.Identity()

    def _build_mlp_extractor(self):
        self.mlp_extractor = Heads()
