import { InvalidArgumentError } from 'commander';

const ID = /^(\d{17,20})$/;
const MENTION = /^<#(\d{17,20})>$/;
const LINK = /^https:\/\/[\w.]+\/channels\/(?:\d+|@me)\/(\d{17,20})(?:\/\d*)?$/;

/** A channel's id, from any of the forms in which Discord lets people copy it. */
export function parseChannel(typed: string): string {
  const id = [ID, MENTION, LINK].map((form) => form.exec(typed.trim())?.[1]).find(Boolean);
  if (id) return id;
  throw new InvalidArgumentError(
    "Give the channel's id or link: right-click it in Discord, and choose Copy Link.",
  );
}
