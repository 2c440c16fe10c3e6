"""The Trials: a campaign in which damage, pilots and money carry over from job to job."""
